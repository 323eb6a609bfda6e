// The two scripts of a Godot scene. They hold nothing of the user's: the tree reads its state machine's metadata.

export const TREE_SCRIPT = `extends AnimationTree
## Plays a Manikin graph. Each export writes this file again.

## An event of a clip, such as a footstep.
signal event(event_name: StringName, payload: float)

## In ms. Clips that are mixed give one event at almost the same time.
const SAME_EVENT := 100

## The parameters as they were set, which conditions read.
var asked := {}
## The parameters after smoothing, which blend spaces read.
var smoothed := {}
var skeleton: Skeleton3D
var _heard := {}

@onready var graph: Dictionary = tree_root.get_meta("manikin")
@onready var playback: AnimationNodeStateMachinePlayback = get("parameters/playback")


func _ready() -> void:
	for parameter in graph.parameters:
		asked[parameter.name] = 0.0
		smoothed[parameter.name] = 0.0
	skeleton = get_node(root_node).find_children("*", "Skeleton3D", true, false)[0]
	# Import settings may rename the skeleton and its bones, so the root's track is looked up.
	var root := skeleton.get_bone_name(skeleton.get_parentless_bones()[0])
	root_motion_track = NodePath()
	var own_path := get_node(root_node).get_path_to(self)
	for animation_name in get_animation_list():
		var animation := get_animation(animation_name)
		for track in animation.get_track_count():
			if graph.root_motion and animation.track_get_path(track).get_concatenated_subnames() == root:
				root_motion_track = animation.track_get_path(track)
		if animation.find_track(own_path, Animation.TYPE_METHOD) >= 0:
			continue
		for each in graph.events:
			if each.animation == animation_name:
				var track := animation.add_track(Animation.TYPE_METHOD)
				animation.track_set_path(track, own_path)
				animation.track_insert_key(track, each.time, {"method": &"_hear", "args": [each.name, each.payload]})


func set_parameter(parameter: String, value: float) -> void:
	if asked.has(parameter):
		asked[parameter] = value


## The share of the current state that has played.
func progress() -> float:
	return playback.get_current_play_position() / maxf(playback.get_current_length(), 0.001)


## Plays on, and turns the body. Gives its velocity over the ground.
func play_on(body: Node3D, delta: float) -> Vector3:
	for parameter in graph.parameters:
		var share := 1.0 - pow(0.1, delta / parameter.smoothing) if parameter.smoothing > 0 else 1.0
		smoothed[parameter.name] = lerpf(smoothed[parameter.name], asked[parameter.name], share)
	var velocity := Vector3.ZERO
	for space in graph.spaces:
		var at := Vector2.ZERO
		for axis in space.parameters.size():
			at[axis] = smoothed[space.parameters[axis]]
		set("parameters/%s/Space/blend_position" % space.state, at if space.parameters.size() == 2 else at.x)
		set("parameters/%s/Pace/scale" % space.state, _pace(space.points, at))
		if playback.get_current_node() == space.state:
			body.rotate_y(smoothed.get(space.turn, 0.0) * delta)
			if space.velocity:
				velocity = body.global_basis * Vector3(at.y, 0.0, at.x)
	advance(delta)
	for parameter in graph.parameters:
		if parameter.trigger:
			asked[parameter.name] = 0.0
	if not graph.root_motion:
		return velocity
	var axes := skeleton.global_basis * skeleton.get_bone_rest(skeleton.get_parentless_bones()[0]).basis.orthonormalized()
	body.rotate_y((axes * Basis(get_root_motion_rotation()) * axes.inverse()).get_euler().y)
	return axes * (get_root_motion_rotation_accumulator().inverse() * get_root_motion_position()) / delta


## Cycles a second: that of the nearest clips.
func _pace(points: Array, at: Vector2) -> float:
	var sum := 0.0
	var total := 0.0
	for point in points:
		var weight := 1.0 / (at.distance_squared_to(Vector2(point.x, point.y)) + 0.0001)
		sum += weight * point.rate
		total += weight
	return sum / total if total > 0.0 else 1.0


func _hear(event_name: String, payload: float) -> void:
	var now := Time.get_ticks_msec()
	if now - _heard.get(event_name, -SAME_EVENT) >= SAME_EVENT:
		_heard[event_name] = now
		event.emit(StringName(event_name), payload)
`;

/** @param speeds In m/s. */
export function bodyScript(speeds: { readonly walk: string; readonly run: string }): string {
  return `extends CharacterBody3D
## Steers the character: W and S walk, A and D turn, Q and E step aside, Shift runs, C crouches and Space jumps.
## This file is yours to change. Exports leave it alone.

@export var walk_speed := ${speeds.walk}
@export var run_speed := ${speeds.run}
## In radians a second.
@export var turn_rate := 2.0

@onready var tree = $AnimationTree


func _physics_process(delta: float) -> void:
	var speed := run_speed if _key(KEY_SHIFT) else walk_speed
	var way := Vector2(_key(KEY_W) - _key(KEY_S), _key(KEY_Q) - _key(KEY_E)).limit_length()
	tree.set_parameter("forward", speed * way.x)
	tree.set_parameter("left", speed * way.y)
	tree.set_parameter("turn", turn_rate * (_key(KEY_A) - _key(KEY_D)))
	tree.set_parameter("crouch", _key(KEY_C))
	tree.set_parameter("jump", _key(KEY_SPACE))
	tree.set_parameter("falling", float(not is_on_floor()))
	var ground: Vector3 = tree.play_on(self, delta)
	velocity = Vector3(ground.x, velocity.y, ground.z) + get_gravity() * delta
	move_and_slide()


func _key(key: Key) -> float:
	return float(Input.is_physical_key_pressed(key))
`;
}

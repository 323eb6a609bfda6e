# blender -b --python readInBlender.py -- RATE FILE...
# Prints a line of JSON for each FBX or GLB: what Blender made of it, with places in metres and Y up.
import json
import sys

import numpy

numpy.bool = bool  # Debian's Blender 3.4 uses a name that its NumPy has dropped.
import bpy


def y_up(place):
    return [place.x, place.z, -place.y]


def lowest_and_highest(meshes):
    graph = bpy.context.evaluated_depsgraph_get()
    places = [y_up(mesh.matrix_world @ vertex.co) for mesh in meshes for vertex in mesh.evaluated_get(graph).data.vertices]
    return [list(map(pick, zip(*places))) for pick in (min, max)]


rate, *paths = sys.argv[sys.argv.index("--") + 1 :]
for path in paths:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = int(rate)
    if path.endswith(".fbx"):
        bpy.ops.import_scene.fbx(filepath=path, anim_offset=0)
    else:
        bpy.ops.import_scene.gltf(filepath=path, bone_heuristic="BLENDER")
    [armature] = [each for each in scene.objects if each.type == "ARMATURE"]
    skinned = [each for each in scene.objects if any(modifier.type == "ARMATURE" for modifier in each.modifiers)]
    for track in armature.animation_data.nla_tracks:
        track.mute = True
    actions = {}
    for action in bpy.data.actions:
        if action.fcurves[0].data_path.startswith("pose.bones"):
            armature.animation_data.action = action
            frames = []
            for frame in range(round(action.frame_range[1]) + 1):
                scene.frame_set(frame)
                frames.append({bone.name: y_up(armature.matrix_world @ bone.head) for bone in armature.pose.bones})
            off_frame = max(abs(key.co.x - round(key.co.x)) for curve in action.fcurves for key in curve.keyframe_points)
            actions[action.name] = {"frames": frames, "offFrame": off_frame, "lastBounds": lowest_and_highest(skinned)}
    found = {
        "actions": actions,
        "directions": {bone.name: y_up((bone.tail_local - bone.head_local).normalized()) for bone in armature.data.bones},
        "heads": {bone.name: y_up(bone.head_local) for bone in armature.data.bones},
        "images": [list(image.size) for image in bpy.data.images],
        "shapes": [block.name for key in bpy.data.shape_keys for block in key.key_blocks[1:]],
    }
    print("FOUND", json.dumps(found))

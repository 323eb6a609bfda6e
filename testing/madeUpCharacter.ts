import { fromAxisAngle, IDENTITY, invert, multiply, type Quat, rotate } from '@manikin/shared/base/math/quaternion';
import { normalize, scale, subtract, type Vec3, ZERO } from '@manikin/shared/base/math/vector';

// Small glTF files, written without the product's own writer.

// biome-ignore lint/suspicious/noExplicitAny: tests break the JSON in every way that they can think of
export type Json = Record<string, any>;

export function jsonBytes(json: Json): Uint8Array {
  return new TextEncoder().encode(JSON.stringify({ asset: { version: '2.0' }, ...json }));
}

/** Adds a buffer view, in a buffer of its own, and gives its index. */
export function addData(json: Json, data: ArrayBufferView): number {
  const uri = `data:application/octet-stream;base64,${Buffer.from(data.buffer).toString('base64')}`;
  json.buffers ??= [];
  json.bufferViews ??= [];
  const buffer = json.buffers.push({ uri, byteLength: data.byteLength }) - 1;
  return json.bufferViews.push({ buffer, byteLength: data.byteLength }) - 1;
}

/** Adds a float accessor, and gives its index. */
export function addFloats(json: Json, rows: readonly (readonly number[])[]): number {
  const limit = (pick: typeof Math.min): number[] =>
    rows[0].map((_, at) => Math.fround(pick(...rows.map((row) => row[at]))));
  const bufferView = addData(json, Float32Array.from(rows.flat()));
  const type = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'][rows[0].length - 1];
  json.accessors ??= [];
  return (
    json.accessors.push({
      bufferView,
      componentType: 5126,
      count: rows.length,
      type,
      min: limit(Math.min),
      max: limit(Math.max),
    }) - 1
  );
}

/** Adds a channel to the file's one animation. Times are in seconds. */
export function animate(
  json: Json,
  node: number,
  path: string,
  times: readonly number[],
  values: readonly (readonly number[])[],
  interpolation = 'LINEAR',
): Json {
  json.animations ??= [{ name: 'Clip', channels: [], samplers: [] }];
  const [{ channels, samplers }] = json.animations;
  const input = addFloats(
    json,
    times.map((time) => [time]),
  );
  channels.push({
    sampler: samplers.push({ input, output: addFloats(json, values), interpolation }) - 1,
    target: { node, path },
  });
  return json;
}

export function turnBy(degrees: number, axis: Vec3): Quat {
  return fromAxisAngle(normalize(axis), (degrees * Math.PI) / 180);
}

/** A node, with a child one unit above it. */
export function pendulum(): Json {
  return {
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: 'Pivot', children: [1] },
      { name: 'Bob', translation: [0, 1, 0] },
    ],
  };
}

const CENTRE: readonly (readonly [name: string, parent: number, at: Vec3])[] = [
  ['Hips', -1, [0, 0.95, 0]],
  ['Spine', 0, [0, 1.1, 0]],
  ['Chest', 1, [0, 1.3, 0]],
  ['Neck', 2, [0, 1.5, 0]],
  ['Head', 3, [0, 1.6, 0]],
];
/** The left side, in an A pose: collar, upper arm, forearm, hand, then thigh, shin, foot, toe. */
const SIDE: readonly Vec3[] = [
  [0.03, 1.45, 0],
  [0.18, 1.45, 0],
  [0.39, 1.25, 0],
  [0.57, 1.08, 0],
  [0.09, 0.9, 0],
  [0.09, 0.5, 0],
  [0.09, 0.08, 0],
  [0.09, 0, 0.14],
];

function naming(
  parts: string,
  format: (part: string, side: string) => string,
): (part: number, side: 'Left' | 'Right') => string {
  return (part, side) => format(parts.split(' ')[part], side);
}

export const NAMINGS = {
  Mixamo: naming('Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase', (part, side) => `mixamorig:${side}${part}`),
  Blender: naming('shoulder upper_arm forearm hand thigh shin foot toe', (part, side) => `${part}.${side[0]}`),
  Unreal: naming(
    'clavicle upperarm lowerarm hand thigh calf foot ball',
    (part, side) => `${part}_${side[0].toLowerCase()}`,
  ),
  CMU: naming('clavicle humerus radius wrist femur tibia foot toes', (part, side) => side[0].toLowerCase() + part),
  Biped: naming('Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0', (part, side) => `Bip01 ${side[0]} ${part}`),
  none: (): string => '',
};

/**
 * A person whose every joint has axes of its own, in centimetres under an armature that is scaled and turned. Node 0 is
 * the armature, 1 the hips, 6 to 13 the left side and 14 to 21 the right.
 * @param facing Degrees to the left of +Z.
 */
export function madeUpPerson(style: keyof typeof NAMINGS, facing = 0): Json {
  const sides = (['Left', 'Right'] as const).flatMap((side, index) =>
    SIDE.map(([x, y, z], part) => {
      const parent = part === 0 ? 2 : part === 4 ? 0 : CENTRE.length + index * SIDE.length + part - 1;
      return [NAMINGS[style](part, side), parent, [index === 0 ? x : -x, y, z] as Vec3] as const;
    }),
  );
  const joints = [...CENTRE, ...sides];
  const armature = turnBy(90, [1, 0, 0]);
  const axes = joints.map((_, joint) => turnBy(37 * joint, [Math.sin(joint), Math.cos(2 * joint), 0.5]));
  const childrenOf = (parent: number): number[] | undefined => {
    const children = joints.flatMap(([, each], joint) => (each === parent ? [joint + 1] : []));
    return children.length > 0 ? children : undefined;
  };
  const nodes = joints.map(([name, parent, at], joint) => {
    const undo = invert(axes[parent] ?? armature);
    const translation = rotate(undo, scale(subtract(at, joints[parent]?.[2] ?? ZERO), 100));
    return {
      name: style === 'none' ? undefined : name,
      translation,
      rotation: multiply(undo, axes[joint]),
      children: childrenOf(joint),
    };
  });
  const rotation = multiply(facing === 0 ? IDENTITY : turnBy(facing, [0, 1, 0]), armature);
  return {
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'Armature', rotation, scale: [0.01, 0.01, 0.01], children: [1] }, ...nodes],
    skins: [{ joints: joints.map((_, joint) => joint + 1) }],
  };
}

/** Swings every joint of a `madeUpPerson` about an axis of its own, and moves its hips, over one second. */
export function withDance(person: Json): Json {
  const times = [0, 0.25, 0.5, 0.75, 1];
  for (let node = 1; node < person.nodes.length; node++) {
    const swing = (time: number): Quat =>
      turnBy((node === 1 ? 12 : 35) * Math.sin(5 * time + node), [Math.cos(node), 1, Math.sin(3 * node)]);
    animate(
      person,
      node,
      'rotation',
      times,
      times.map((time) => multiply(person.nodes[node].rotation, swing(time))),
    );
  }
  const [x, y, z] = person.nodes[1].translation;
  return animate(
    person,
    1,
    'translation',
    [0, 1],
    [
      [x, y, z],
      [x + 10, y + 30, z + 4],
    ],
  );
}

/** Hangs a triangle on node 1, whose one morph target comes in from 0.5 to 1 s. */
export function withMorph(json: Json): Json {
  const corners = addFloats(json, [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ]);
  json.meshes = [{ primitives: [{ attributes: { POSITION: corners }, targets: [{ POSITION: corners }] }] }];
  json.nodes[1].mesh = 0;
  return animate(json, 1, 'weights', [0.5, 1], [[0], [1]]);
}

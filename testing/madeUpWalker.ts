import { multiply, type Quat } from '@manikin/shared/base/math/quaternion';
import { range } from '@manikin/shared/base/math/scalar';
import { add, type Vec3 } from '@manikin/shared/base/math/vector';
import { animate, type Json, madeUpPerson, turnBy } from './madeUpCharacter.ts';

// Clips of one second on a `madeUpPerson`. Under its armature, X is to the left, Y forward and Z down, in cm.

export const WALKER_TIMES = range(31).map((frame) => frame / 30);
const [HIPS, LEFT_THIGH, RIGHT_THIGH] = [1, 10, 18];

/** Swings the thighs against each other, by so many degrees at each time in 0..1. */
export function withSwing(person: Json, degrees: (time: number) => number): Json {
  for (const [node, sign] of [
    [LEFT_THIGH, 1],
    [RIGHT_THIGH, -1],
  ]) {
    const swung = (time: number): Quat =>
      multiply(turnBy(sign * degrees(time), [1, 0, 0]), person.nodes[node].rotation);
    animate(person, node, 'rotation', WALKER_TIMES, WALKER_TIMES.map(swung));
  }
  return person;
}

export function withMove(person: Json, node: number, move: (time: number) => Vec3): Json {
  const rest = person.nodes[node].translation ?? [0, 0, 0];
  const places = WALKER_TIMES.map((time) => add(rest, move(time)));
  return animate(person, node, 'translation', WALKER_TIMES, places);
}

/** A person whose legs swing through one cycle. */
export function walker(): Json {
  return withSwing(madeUpPerson('Unreal'), (time) => 25 * Math.sin(2 * Math.PI * time));
}

/** Its hips go 1.27 m forward, and bob. */
export function walkerOnHips(): Json {
  return withMove(walker(), HIPS, (time) => [0, 127 * time, 2 * Math.cos(4 * Math.PI * time)]);
}

/** Puts a joint called "root" on the floor, above the hips, as the last node. */
export function withRootJoint(person: Json): Json {
  const root = person.nodes.push({ name: 'root', children: [HIPS] }) - 1;
  person.nodes[0].children = [root];
  person.skins[0].joints.push(root);
  return person;
}

/** Its own root speeds up over 2 m to the left, turns 90° to the left, and hops 10 cm. */
export function walkerOnRoot(): Json {
  const person = withRootJoint(walker());
  const root = person.nodes.length - 1;
  const turns = WALKER_TIMES.map((time) => turnBy(90 * time, [0, 0, -1]));
  withMove(person, root, (time) => [200 * time * time, 0, -40 * time * (1 - time)]);
  return animate(person, root, 'rotation', WALKER_TIMES, turns);
}

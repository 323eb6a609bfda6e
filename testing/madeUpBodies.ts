import { IDENTITY } from '@manikin/shared/base/math/quaternion';
import { range } from '@manikin/shared/base/math/scalar';
import { add, mix, ONE, scale, subtract, UNIT_VECTORS, type Vec3, ZERO } from '@manikin/shared/base/math/vector';
import { INFLUENCES } from '@manikin/shared/model/rig/skin';
import { bareRig, restBone } from '@manikin/shared/tools/rigging/skeleton';
import type { Figure } from '@manikin/shared/tools/rigging/standRig';

// Bodies of many builds, each bone with a tube of skin. They stand on Y = 0 and face +Z.

/**
 * A line is `parent: bone x y z, bone x y z, … > x y z ~ radius`: a chain, where its skin ends, and how thick that is.
 * A radius of 0 gives no skin. A bone whose name ends in `.L` is mirrored as `.R`.
 */
export function madeUpBody(lines: readonly string[]): Figure {
  const parts: { name: string; parent: string; at: Vec3; to: Vec3; radius: number }[] = [];
  for (const line of lines) {
    const [parent, chain, tip, radius] = line.split(/[:>~]/).map((part) => part.trim());
    for (const side of chain.includes('.L') ? [1, -1] : [1]) {
      const place = ([x, y, z]: string[]): Vec3 => [side * Number(x), Number(y), Number(z)];
      const named = (name: string): string => (side < 0 ? name.replace('.L', '.R') : name);
      const joints = chain.split(', ').map((joint) => joint.split(' '));
      for (const [index, [name, ...at]] of joints.entries()) {
        const to = place(joints[index + 1]?.slice(1) ?? tip.split(' '));
        parts.push({
          name: named(name),
          parent: named(joints[index - 1]?.[0] ?? parent),
          at: place(at),
          to,
          radius: Number(radius),
        });
      }
    }
  }
  const bones = parts.map(({ name, parent, at }) => {
    const above = parts.findIndex((part) => part.name === parent);
    return restBone(name, above, {
      translation: subtract(at, parts[above]?.at ?? ZERO),
      rotation: IDENTITY,
      scale: ONE,
    });
  });
  const vertices = parts.flatMap(({ at, to, radius }, bone) =>
    (radius > 0 ? [0.1, 0.5, 1] : []).flatMap((along) =>
      UNIT_VECTORS.flatMap((axis) => [radius, -radius].map((out) => add(mix(at, to, along), scale(axis, out)))).map(
        ([x, y, z]) => ({ bone, point: subtract([x, Math.max(y, 0), z], at) }),
      ),
    ),
  );
  const slots = <Value>(first: (vertex: (typeof vertices)[number]) => Value, rest: Value): Value[] =>
    vertices.flatMap((vertex) => range(INFLUENCES).map((slot) => (slot === 0 ? first(vertex) : rest)));
  return {
    bare: bareRig('Body', bones, { kind: 'model', model: { glb: new Uint8Array(), nodes: range(bones.length) } }),
    joints: range(bones.length),
    takes: [],
    skin: {
      count: vertices.length,
      bones: Uint16Array.from(slots(({ bone }) => bone, 0)),
      weights: Float32Array.from(slots(() => 1, 0)),
      points: Float32Array.from(slots(({ point }) => point, ZERO).flat()),
    },
  };
}

const ROOT = ': root 0 0 0 > 0 0 0 ~ 0';
const TRUNK = [
  ROOT,
  'root: hips 0 .95 0, spine 0 1.1 0, chest 0 1.3 0 > 0 1.45 0 ~ .13',
  'chest: neck 0 1.5 0 > 0 1.6 0 ~ .05',
  'neck: head 0 1.6 0 > 0 1.72 .02 ~ .1',
];
const LEGS = 'hips: thigh.L .1 .92 0, shin.L .1 .5 .01, foot.L .1 .09 -.02, toe.L .1 .03 .12 > .1 .03 .18 ~ .04';
const ARMS = 'chest: collar.L .03 1.44 0, arm.L .18 1.44 0, fore.L .46 1.44 0, hand.L .72 1.44 0 > .86 1.44 0 ~ .04';
const FINGERS = [
  'hand.L: thumb.L .75 1.43 .03, thumb2.L .78 1.42 .06 > .8 1.41 .08 ~ .01',
  'hand.L: index.L .82 1.44 .02, index2.L .86 1.44 .02 > .9 1.44 .02 ~ .01',
];
const BEAST = [ROOT, 'root: hips 0 1 -.5, spine 0 1 0, chest 0 1 .4 > 0 1 .6 ~ .2'];
const FOUR_LEGS = [
  'hips: thigh.L .15 .95 -.5, shin.L .15 .62 -.38, hock.L .15 .35 -.58, foot.L .15 .07 -.52 > .15 .04 -.44 ~ .04',
  'chest: arm.L .15 .9 .5, fore.L .15 .55 .42, hand.L .15 .08 .48 > .15 .04 .56 ~ .04',
];
const TAIL = 'hips: tail 0 1 -.7, tail2 0 .9 -1, tail3 0 .75 -1.3 > 0 .7 -1.6 ~ .04';
const BEAST_HEAD = ['chest: neck 0 1.1 .7 > 0 1.4 .95 ~ .08', 'neck: head 0 1.4 .95 > 0 1.35 1.25 ~ .12'];

const [LEG, ARM] = ['leg: thigh.L shin.L foot.L', 'arm: arm.L fore.L hand.L'];
const BEAST_LEGS = ['leg: arm.L fore.L hand.L', 'leg: thigh.L shin.L hock.L foot.L'];

/** Each with the limbs of its left side and its centre line, in the rig's order. */
export const BODIES: Readonly<Record<string, { lines: readonly string[]; limbs: readonly string[] }>> = {
  'twist bones in the chain': {
    lines: [
      ...TRUNK,
      'hips: pelvis.L 0 .95 0 > .1 1.05 .05 ~ .03',
      'hips: thigh.L .1 .92 0, t1.L .1 .71 .005, shin.L .1 .5 .01, t2.L .1 .3 0, foot.L .1 .09 -.02, toe.L .1 .03 .12 > .1 .03 .18 ~ .04',
      'chest: collar.L .03 1.44 0, arm.L .18 1.44 0, t3.L .32 1.44 0, fore.L .46 1.44 0, t4.L .59 1.44 0, hand.L .72 1.44 0 > .8 1.44 0 ~ .04',
      ...FINGERS,
    ],
    limbs: [ARM, LEG],
  },
  'twist bones beside the chain, IK targets and a sword': {
    lines: [
      ...TRUNK,
      LEGS,
      ARMS,
      ...FINGERS,
      'arm.L: t1.L .25 1.44 0 > .35 1.44 0 ~ .045',
      'fore.L: t2.L .62 1.44 0 > .7 1.44 0 ~ .045',
      'thigh.L: t3.L .1 .75 0 > .1 .6 0 ~ .06',
      'shin.L: t4.L .1 .3 0 > .1 .15 0 ~ .05',
      'hand.R: sword -.78 1.42 0 > -.78 1.42 1.1 ~ .02',
      'root: feet 0 0 0 > 0 0 0 ~ 0',
      'feet: target.L .1 .09 -.02 > 0 0 0 ~ 0',
    ],
    limbs: [ARM, LEG],
  },
  'a gown, a cape and long hair': {
    lines: [
      ...TRUNK,
      LEGS,
      ARMS,
      'hips: g1.L .12 .95 .1, g2.L .2 .6 .22, g3.L .28 .3 .32 > .34 .04 .4 ~ .03',
      'hips: h1.L .12 .95 -.1, h2.L .2 .6 -.22, h3.L .28 .3 -.32 > .34 .04 -.4 ~ .03',
      'chest: c1.L .12 1.42 -.12, c2.L .18 1.05 -.2, c3.L .24 .7 -.26 > .28 .4 -.3 ~ .03',
      'head: p1.L .1 1.75 -.05, p2.L .25 1.5 -.1, p3.L .3 1.15 -.1 > .32 .8 -.1 ~ .03',
      'head: braid 0 1.7 -.12, braid2 0 1.4 -.2, braid3 0 1.1 -.22 > 0 .9 -.22 ~ .03',
    ],
    limbs: [ARM, LEG],
  },
  'arms that hang to the floor': {
    lines: [
      ...TRUNK,
      LEGS,
      'chest: collar.L .03 1.44 0, arm.L .25 1.44 0, fore.L .4 .85 -.05, hand.L .45 .25 .05 > .45 .05 .08 ~ .05',
    ],
    limbs: [ARM, LEG],
  },
  'a huge head and big boots': {
    lines: [
      ROOT,
      'root: hips 0 .3 0, chest 0 .4 0 > 0 .5 0 ~ .1',
      'chest: head 0 .55 0 > 0 .95 0 ~ .3',
      'hips: thigh.L .07 .28 0, shin.L .07 .19 .005, foot.L .07 .1 0, toe.L .07 .03 .09 > .07 .03 .12 ~ .04',
      'chest: arm.L .1 .48 0, fore.L .17 .48 0, hand.L .23 .48 0 > .26 .48 0 ~ .025',
    ],
    limbs: [ARM, LEG],
  },
  'four arms and wings': {
    lines: [
      ...TRUNK,
      LEGS,
      ARMS,
      ...FINGERS,
      'spine: a1.L .15 1.15 0, a2.L .42 1.1 0, a3.L .66 1.05 0 > .74 1.04 0 ~ .04',
      'a3.L: b1.L .7 1.04 .03, b2.L .73 1.03 .06 > .75 1.03 .08 ~ .01',
      'a3.L: c1.L .76 1.04 .01, c2.L .8 1.03 .01 > .84 1.03 .01 ~ .01',
      'chest: w1.L .08 1.4 -.13, w2.L .5 1.75 -.3, w3.L 1 1.9 -.4 > 1.5 1.7 -.45 ~ .03',
    ],
    limbs: [ARM, 'arm: a1.L a2.L a3.L', LEG, 'wing: w1.L w2.L w3.L'],
  },
  'a level trunk on two legs, and tiny arms': {
    lines: [
      ...BEAST,
      'hips: thigh.L .2 .95 -.3, shin.L .2 .62 -.12, hock.L .2 .35 -.38, foot.L .2 .07 -.28 > .2 .04 -.05 ~ .05',
      'chest: arm.L .18 .9 .55, fore.L .22 .76 .58, hand.L .22 .72 .7 > .22 .7 .76 ~ .02',
      ...BEAST_HEAD,
      TAIL,
    ],
    limbs: [ARM, BEAST_LEGS[1], 'tail: tail tail2 tail3'],
  },
  'four legs and long ears': {
    lines: [
      ...BEAST,
      ...FOUR_LEGS,
      ...BEAST_HEAD,
      TAIL,
      'head: e1.L .08 1.5 .95, e2.L .2 1.75 .9, e3.L .35 1.95 .85 > .5 2.1 .8 ~ .03',
    ],
    limbs: [...BEAST_LEGS, 'tail: tail tail2 tail3'],
  },
  'four legs and wings': {
    lines: [
      ...BEAST,
      ...FOUR_LEGS,
      ...BEAST_HEAD,
      TAIL,
      'chest: w1.L .12 1.15 .4, w2.L .7 1.4 .3, w3.L 1.4 1.5 .5, w4.L 2.1 1.5 .4 > 2.9 1.4 .2 ~ .03',
      'w3.L: s1.L 1.45 1.5 .45, s2.L 1.8 1.45 -.1 > 2 1.4 -.5 ~ .02',
      'w3.L: r1.L 1.42 1.5 .42, r2.L 1.45 1.45 -.2 > 1.4 1.4 -.7 ~ .02',
    ],
    limbs: [...BEAST_LEGS, 'wing: w1.L w2.L w3.L w4.L', 'tail: tail tail2 tail3'],
  },
  'four legs and two arms': {
    lines: [
      ...BEAST,
      ...FOUR_LEGS,
      'chest: waist 0 1.15 .6, ribs 0 1.45 .6 > 0 1.65 .6 ~ .14',
      'ribs: neck 0 1.7 .6 > 0 1.8 .6 ~ .05',
      'neck: head 0 1.8 .6 > 0 1.92 .62 ~ .1',
      'ribs: a1.L .18 1.62 .6, a2.L .46 1.62 .6, a3.L .72 1.62 .6 > .86 1.62 .6 ~ .04',
    ],
    limbs: ['arm: a1.L a2.L a3.L', ...BEAST_LEGS],
  },
  'four sprawling legs': {
    lines: [
      ROOT,
      'root: hips 0 .2 -.4, spine 0 .2 0, chest 0 .2 .4 > 0 .2 .5 ~ .12',
      'chest: neck 0 .21 .6, head 0 .23 .75 > 0 .2 1.05 ~ .09',
      'hips: tail 0 .19 -.55, tail2 0 .12 -.9, tail3 0 .06 -1.3 > 0 .02 -1.7 ~ .04',
      'hips: thigh.L .1 .2 -.4, shin.L .35 .22 -.32, foot.L .4 .04 -.38 > .45 .02 -.25 ~ .03',
      'chest: arm.L .1 .19 .42, fore.L .32 .2 .36, hand.L .35 .04 .44 > .38 .02 .54 ~ .03',
    ],
    limbs: [BEAST_LEGS[0], LEG, 'tail: tail tail2 tail3'],
  },
  'six legs on one bone': {
    lines: [
      ROOT,
      'root: hips 0 .3 0 > 0 .3 .2 ~ .12',
      'hips: head 0 .33 .32 > 0 .36 .5 ~ .1',
      'head: f1.L .05 .42 .5, f2.L .15 .6 .65 > .3 .6 .9 ~ .01',
      'hips: belly 0 .3 -.15 > 0 .28 -.6 ~ .16',
      'hips: a1.L .1 .28 .15, a2.L .35 .45 .35 > .55 0 .6 ~ .02',
      'hips: b1.L .1 .28 .05, b2.L .43 .45 .05 > .75 0 .05 ~ .02',
      'hips: c1.L .1 .28 -.05, c2.L .35 .45 -.25 > .55 0 -.5 ~ .02',
    ],
    limbs: ['leg: a1.L a2.L', 'leg: b1.L b2.L', 'leg: c1.L c2.L'],
  },
  'IK feet and hands': {
    lines: [
      ...TRUNK,
      'hips: thigh.L .1 .92 0, shin.L .1 .5 .01 > .1 .12 -.02 ~ .04',
      'chest: arm.L .18 1.44 0, fore.L .46 1.44 0 > .7 1.44 0 ~ .04',
      'root: foot.L .1 .09 -.02, toe.L .1 .03 .12 > .1 .03 .18 ~ .04',
      'root: hand.L .72 1.44 0 > .86 1.44 0 ~ .04',
      'root: pole.L .1 .5 .6 > 0 0 0 ~ 0',
    ],
    limbs: [ARM, LEG],
  },
};

/** A person whose bones all hang from the root, as a program writes who drives them by constraints. */
export const UNLINKED_PERSON = [
  ...TRUNK,
  'root: thigh.L .1 .92 0 > .1 .5 .01 ~ .06',
  'root: shin.L .1 .5 .01 > .1 .1 -.02 ~ .04',
  'root: foot.L .1 .09 -.02 > .1 .03 .18 ~ .04',
  'root: arm.L .18 1.44 0 > .46 1.44 0 ~ .04',
  'root: fore.L .46 1.44 0 > .72 1.44 0 ~ .04',
  'root: hand.L .72 1.44 0 > .86 1.44 0 ~ .04',
];

/** A person whose arms' bones do. */
export const UNLINKED_ARMS = [
  ...TRUNK,
  LEGS,
  ...UNLINKED_PERSON.slice(-3).map((line) => line.replace('root', 'chest')),
];

import { lerp, range } from '@manikin/shared/base/math/scalar';
import { sentenceCase } from '@manikin/shared/base/text';
import { rolesOf } from '@manikin/shared/evaluate/kinematics/roles';
import { limbsOfKind } from '@manikin/shared/model/rig/limb';
import type { Limb, Rig } from '@manikin/shared/model/rig/rig';
import { boneInSlot, type Slot } from '@manikin/shared/tools/rigging/limbSetup';

// The chart is a figure that faces the viewer, so its left is on the right. One with more than two legs is spread flat.

export const CHART = { width: 250, height: 270 } as const;

export type Point = readonly [x: number, y: number];

export interface Spot {
  readonly slot: Slot;
  /** Such as "Left hind leg: knee". */
  readonly label: string;
  readonly bone: number | undefined;
  readonly at: Point;
}

/** A limb of the rig, or the outline of one that it could have. */
export interface ChartLimb {
  /** Unique, and the same while the limb's bones change. */
  readonly name: string;
  readonly kind: Limb['kind'];
  readonly side: Limb['side'];
  readonly limb: Limb | undefined;
  readonly spots: readonly Spot[];
}

type Unplaced = Omit<ChartLimb, 'spots'>;

const JOINT_NAMES: Partial<Record<Limb['kind'], { root: string; bones: readonly string[]; end: string }>> = {
  arm: { root: 'clavicle', bones: ['shoulder', 'elbow'], end: 'wrist' },
  leg: { root: 'pelvis bone', bones: ['hip', 'knee', 'hock'], end: 'ankle' },
};

export function outlineName(kind: Limb['kind'], side: Limb['side']): string {
  return sentenceCase(side === 'centre' ? `new ${kind}` : `new ${side} ${kind}`);
}

function slotName(kind: Limb['kind'], slot: Slot): string {
  const names = JOINT_NAMES[kind];
  if (typeof slot === 'number') return names?.bones[slot] ?? `joint ${slot + 1}`;
  return names?.[slot] ?? 'tip';
}

/** Along a slightly bowed line from `start`, `degrees` below the horizontal, toward the limb's own side. */
function placed(item: Unplaced, [x, y]: Point, degrees: number, length: number, bow: number): ChartLimb {
  const { name, kind, side, limb } = item;
  const outward = side === 'right' ? -1 : 1;
  const [across, down] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const slots: Slot[] = [...range(Math.max(limb?.bones.length ?? 0, 2)), 'end'];
  const point = (along: number, aside: number): Point => [
    CHART.width / 2 + outward * (x + across * along + down * aside),
    y + down * along - across * aside,
  ];
  const spot = (slot: Slot, at: Point): Spot => ({
    slot,
    label: `${name}: ${slotName(kind, slot)}`,
    bone: limb && boneInSlot(limb, slot),
    at,
  });
  const spots = slots.map((slot, index) => {
    const share = index / (slots.length - 1);
    return spot(slot, point(length * share, bow * Math.sin(Math.PI * share)));
  });
  const root: Point = [CHART.width / 2 + outward * 8, y - (degrees > 70 ? 13 : 4)];
  return { ...item, spots: JOINT_NAMES[kind] && side !== 'centre' ? [spot('root', root), ...spots] : spots };
}

/** The place of one among `count` that share a range evenly. */
function spread(from: number, to: number, index: number, count: number): number {
  return lerp(from, to, count > 1 ? index / (count - 1) : 0.5);
}

/** @param adding A kind of limb to draw one more of, in outline. */
export function chartOf(rig: Rig, adding: Limb['kind'] | undefined): { limbs: ChartLimb[]; isFlat: boolean } {
  const has = (kind: Limb['kind']): boolean => limbsOfKind(rig, kind).length > 0;
  const rows = rolesOf(rig).legRows.length + Number(adding === 'leg');
  const isFlat = rows > 1;
  const lacks = { leg: !has('leg'), arm: !isFlat && !has('arm') && !has('wing'), wing: false, tail: false };
  const items = (side: Limb['side'], ...kinds: Limb['kind'][]): Unplaced[] =>
    kinds.flatMap((kind) => [
      ...limbsOfKind(rig, kind)
        .filter((limb) => limb.side === side)
        .map((limb) => ({ name: limb.name, kind, side, limb })),
      ...((kind === adding || lacks[kind]) && (side === 'centre') === (kind === 'tail')
        ? [{ name: outlineName(kind, side), kind, side, limb: undefined }]
        : []),
    ]);
  const sides = (['right', 'left'] as const).flatMap((side) => {
    if (isFlat) {
      return items(side, 'arm', 'wing', 'leg').map((item, index, { length }) =>
        placed(
          item,
          [24, spread(76, 168, index, length)],
          spread(length > 2 ? -42 : -25, length > 2 ? 48 : 35, index, length),
          90,
          7,
        ),
      );
    }
    return [
      ...items(side, 'wing', 'arm').map((item, index, { length }) => {
        const alone = item.kind === 'wing' ? -12 : 38;
        return placed(
          item,
          [27, 70 + 17 * index],
          length > 1 ? spread(-25, 45, index, length) : alone,
          88,
          item.kind === 'wing' ? 12 : -5,
        );
      }),
      ...items(side, 'leg').map((item) => placed(item, [17, 158], has('tail') || adding === 'tail' ? 74 : 84, 97, 3)),
    ];
  });
  const centre = items('centre', 'arm', 'wing', 'leg', 'tail').map((item, index, { length }) =>
    placed(item, [0, isFlat ? 186 : 172], length > 1 ? spread(78, 102, index, length) : 90, isFlat ? 74 : 84, 4),
  );
  return { limbs: [...sides, ...centre], isFlat };
}

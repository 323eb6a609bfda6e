import { range } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { setLinked } from '../../edit/link.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { jointPoints, limbsOfKind } from '../../model/rig/limb.ts';
import type { LimbKind } from '../../model/rig/rig.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { sizeOf } from '../feet/legs.ts';

/** In metres at size 1: how far linking may move a limb. Keys stray as much from the motion that they follow. */
const MAX_MOVE: Readonly<Record<LimbKind, number>> = { arm: 0.016, leg: 0.012 };
/** And how far it may move a footprint. */
const MAX_PRINT_MOVE = 0.001;

/** A cycle as a split cycle with its limbs linked, where one side can stand in for the other. Else the cycle itself. */
export function linkSides(cycle: Sequence): Sequence {
  const { rig, frameCount } = cycle;
  const size = sizeOf(rig);
  const split: Sequence = { ...cycle, type: 'split', link: { arm: false, leg: false, offset: frameCount / 2 } };
  const result = (['arm', 'leg'] as const).reduce((before, kind) => {
    const limbs = limbsOfKind(rig, kind);
    if (limbs.length === 0) return before;
    const linked = setLinked(before, kind, true);
    const points = limbs.flatMap((limb) => [...jointPoints(limb).slice(1), ...limb.contacts.slice(-1)]);
    const keepsPrints = cycle.holds.every(({ limb, start, anchor }) =>
      linked.holds.some(
        (other) =>
          other.limb === limb &&
          other.start === start &&
          distance(other.anchor.position, anchor.position) < MAX_PRINT_MOVE * size,
      ),
    );
    const keepsPose = (eighth: number): boolean => {
      const [a, b] = [before, linked].map((each) => new Poser(rig, sampleLayers(each, (eighth * frameCount) / 8)));
      return points.every((point) => distance(a.point(point), b.point(point)) < MAX_MOVE[kind] * size);
    };
    return keepsPrints && range(8).every(keepsPose) ? linked : before;
  }, split);
  return result === split ? cycle : result;
}

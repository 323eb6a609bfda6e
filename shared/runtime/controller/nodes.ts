import { InputError } from '../../base/errors.ts';
import { isIndex } from '../../base/math/scalar.ts';
import { ANYTHING, only, requireShape } from '../../base/shape.ts';
import { type Controller, WHOLE_FRACTION } from './controller.ts';
import {
  compose,
  type FixedPose,
  type FixedTransform,
  IDENTITY_TRANSFORM,
  s16,
  transformOf,
  u16,
} from './fixedPoint.ts';
import { winnerOf } from './priority.ts';

export interface PoseNodesOptions {
  /** Overrides, by sequence number. */
  readonly priorities?: Readonly<Record<number, number>>;
  /** For a lower detail level of the model: the table's node for each of its part ids. The results are then by part id. */
  readonly partMap?: readonly number[];
}

export interface NodePoses {
  /** In each node's parent's space. */
  readonly local: readonly FixedPose[];
  readonly model: readonly FixedTransform[];
}

const OPTIONS = only({ priorities: ANYTHING, partMap: ANYTHING });

function drivenPose(
  { table, sequence, frame, nextSequence, nextFrame, fraction }: Controller,
  node: number,
): FixedPose {
  const position = table.sequences[sequence].parts.lastIndexOf(node);
  const poseAt = (ofSequence: number, ofFrame: number): FixedPose => {
    const pose = table.sequences[ofSequence].frames[ofFrame].poses?.[position];
    if (!pose) throw new InputError(`Sequence ${ofSequence}, frame ${ofFrame} has no poses.`);
    return pose;
  };
  const high = poseAt(nextSequence, nextFrame);
  return poseAt(sequence, frame).map((low, component) => {
    const value = low + Math.floor((s16(high[component] - low) * fraction) / WHOLE_FRACTION);
    return component < 3 ? u16(value) : s16(value);
  });
}

/**
 * The integer pose of a model under its controllers, given in the order of their creation. Each node follows the one
 * whose sequence lists it with the smallest priority, or stays at rest.
 */
export function poseNodes(controllers: readonly Controller[], options: PoseNodesOptions = {}): NodePoses {
  requireShape(OPTIONS, options, 'options');
  const { priorities = {}, partMap } = options;
  const { rest, hierarchy } = controllers[0]?.table ?? {};
  if (!rest || !hierarchy) throw new InputError('Posing needs a controller whose table has "rest" and "hierarchy".');
  const local = rest.map((restPose, node) => {
    const winner = winnerOf(controllers, ({ table, sequence }) => {
      const { parts, priority } = table.sequences[sequence];
      return node !== 0 && parts.includes(node) ? (priorities[sequence] ?? priority) : null;
    });
    return winner < 0 ? restPose : drivenPose(controllers[winner], node);
  });
  const model = rest.map(() => IDENTITY_TRANSFORM);
  for (const [parent, node] of hierarchy) {
    const own = transformOf(local[node]);
    model[node] = parent < 0 ? own : compose(model[parent], own);
  }
  model[0] = IDENTITY_TRANSFORM;
  if (!partMap) return { local, model };
  const stray = partMap.findIndex((node) => !isIndex(node, rest.length));
  if (stray >= 0) throw new InputError(`Part ${stray} maps to node ${partMap[stray]}, which the table lacks.`);
  return { local: partMap.map((node) => local[node]), model: partMap.map((node) => model[node]) };
}

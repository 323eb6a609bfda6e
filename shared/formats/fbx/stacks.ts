import {
  extractAnimations,
  extractLegacyTakes,
  FBX_TIME_UNIT,
  type FBXAnimationStackData,
} from '@babylonjs/loaders/FBX/interpreter/animation.js';
import type { FBXConnection } from '@babylonjs/loaders/FBX/interpreter/connections.js';
import { resolveNumberProperty } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import type { FBXNode } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { formatCount, plural } from '../../base/text.ts';
import { checkKeyCount } from '../../tools/rigging/importTakes.ts';
import { attached, type FbxFile, type FbxObject, nameOf, numbersOf, objectsOf } from './parse.ts';

/** Some of a take's curves, with all of its layers. */
export type StackAnimation = Pick<FBXAnimationStackData, 'curveNodes' | 'layers'>;

/** A take as the file stores it. Times are in seconds. */
export interface Stack {
  readonly name: string;
  readonly start: number;
  readonly duration: number;
  /** Of all its curves, ascending and distinct. */
  readonly keyTimes: Float64Array;
  /** A few curves at a time, since the parser's keys take 250 bytes each. All of one target's come together. */
  parts(): Iterable<StackAnimation>;
}

export function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => number): Map<number, Item[]> {
  const groups = new Map<number, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

/** The take's own span; or else its reference span, which is often the whole scene's; or else that of its keys. */
function spanOf(stack: FBXNode, keyTimes: Float64Array): Pick<Stack, 'start' | 'duration'> {
  const seconds = (name: string): number => resolveNumberProperty(stack, undefined, name, 0) / FBX_TIME_UNIT;
  const declared = ['Local', 'Reference'].map((kind) => [seconds(`${kind}Start`), seconds(`${kind}Stop`)]);
  const [start, stop] = declared.find(([from, to]) => to > from) ?? [keyTimes[0] ?? 0, keyTimes.at(-1) ?? 0];
  return { start, duration: stop - start };
}

function keyTimesOf(curves: readonly FbxObject[]): Float64Array {
  const distinct = new Set<number>();
  let before: ArrayLike<number> = [];
  for (const { node } of curves) {
    const ticks = numbersOf(node, 'KeyTime');
    // Baked curves all have the same times.
    for (let key = 0; key < ticks.length; key++)
      if (ticks[key] !== before[key]) distinct.add(ticks[key] / FBX_TIME_UNIT);
    before = ticks;
  }
  return Float64Array.from(distinct).sort();
}

/** Version 6 keeps its takes apart from its objects. */
function legacyStacks({ document, objects }: FbxFile): Stack[] {
  return extractLegacyTakes(document, objects, false).map((take) => {
    const times = take.curveNodes.flatMap(({ curves }) => curves.flatMap(({ keys }) => keys.map(({ time }) => time)));
    const keyTimes = Float64Array.from(new Set(times)).sort();
    return { name: take.name, start: take.startTime, duration: take.duration, keyTimes, parts: () => [take] };
  });
}

/** @throws InputError if there are too many takes or keys. */
export function readStacks(file: FbxFile): Stack[] {
  const { objects, connections } = file.objects;
  const stacks = objectsOf(file, 'AnimationStack');
  if (stacks.length === 0) return legacyStacks(file);
  if (stacks.length > LIMITS.sequences) {
    const cause = `its ${plural(stacks.length, 'take')} are past the limit of ${formatCount(LIMITS.sequences)}.`;
    throw fileError(file.name, null, cause);
  }
  const [upward, downward] = [grouped(connections, (c) => c.childId), grouped(connections, (c) => c.parentId)];
  const curvesOf = ({ id }: FbxObject): FbxObject[] => attached(file, id, 'AnimationCurve');
  const targetOf = ({ id }: FbxObject): number => upward.get(id)?.find(({ type }) => type === 'OP')?.parentId ?? 0;

  /** The parser searches all that it is shown for each curve, so it is shown only what these curves need. */
  const extract = (
    stack: FbxObject,
    layers: readonly FbxObject[],
    curveNodes: readonly FbxObject[],
  ): StackAnimation[] => {
    const own = new Set<FBXConnection>(
      curveNodes.flatMap(({ id }) => [...(upward.get(id) ?? []), ...(downward.get(id) ?? [])]),
    );
    const targets = [...own].flatMap(({ parentId: id }): FbxObject[] => {
      const node = objects.get(id);
      if (!node || node.name === 'AnimationStack') return [];
      const shapes = node.name === 'Geometry' ? attached(file, id, 'Deformer', 'BlendShape') : [];
      return [{ id, node }, ...shapes, ...shapes.flatMap((shape) => attached(file, shape.id, 'Deformer'))];
    });
    const shown = [stack, ...layers, ...curveNodes, ...curveNodes.flatMap(curvesOf), ...targets];
    const part = { ...file.objects, objects: new Map(shown.map(({ id, node }) => [id, node])), connections: [...own] };
    return extractAnimations(part, undefined, { rebaseKeyframes: false });
  };

  let keyCount = 0;
  return stacks.map((stack) => {
    const layers = attached(file, stack.id, 'AnimationLayer');
    const curveNodes = layers.flatMap(({ id }) => attached(file, id, 'AnimationCurveNode'));
    const curves = curveNodes.flatMap(curvesOf);
    for (const { node } of curves) keyCount += numbersOf(node, 'KeyTime').length;
    checkKeyCount(keyCount, file.name);
    const keyTimes = keyTimesOf(curves);
    return {
      name: nameOf(stack.node),
      ...spanOf(stack.node, keyTimes),
      keyTimes,
      *parts(): Iterable<StackAnimation> {
        const byTarget = grouped(curveNodes, targetOf);
        const layerWeights = layers.flatMap(({ id }) => byTarget.get(id) ?? []);
        for (const own of byTarget.values()) yield* extract(stack, layers, [...own, ...layerWeights]);
      },
    };
  });
}

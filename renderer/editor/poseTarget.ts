import { isOnePose, type PoseTarget } from '@manikin/shared/edit/layerPose';
import { confirmTyping } from '../ui/typing.ts';
import { fleetingStore } from './createStore.ts';
import { onProjectReplaced } from './document.ts';
import { isTimelinePlaying, parkedFrame } from './playback.ts';
import { activeSequence } from './selection.ts';

/** Layers have no ids. One is found again by its name or, once an undo has renamed it, by its place among as many. */
interface ChosenLayer {
  readonly name: string;
  readonly index: number;
  readonly count: number;
}

interface TargetState {
  /** By sequence id. */
  readonly chosen: Readonly<Record<string, ChosenLayer | undefined>>;
  /** That of the handle being dragged. */
  readonly grabbed: PoseTarget | null;
}

const useTarget = fleetingStore<TargetState>({ chosen: {}, grabbed: null });
onProjectReplaced(() => useTarget.setState({ chosen: {} }));

/** The layer of the active sequence that posing goes to, or null for its base keys. */
export function activeLayer(): number | null {
  const sequence = activeSequence();
  const chosen = sequence && useTarget.getState().chosen[sequence.id];
  if (!chosen) return null;
  const { layers } = sequence;
  if (layers[chosen.index]?.name === chosen.name) return chosen.index;
  const named = layers.findIndex(({ name }) => name === chosen.name);
  if (named >= 0) return named;
  return layers.length === chosen.count ? chosen.index : null;
}

export function selectLayer(index: number | null): void {
  confirmTyping();
  const sequence = activeSequence();
  if (!sequence) return;
  const { id, layers } = sequence;
  const layer = index === null ? undefined : { name: layers[index].name, index, count: layers.length };
  useTarget.setState(({ chosen }) => ({ chosen: { ...chosen, [id]: layer } }));
}

/**
 * Where an edit of the pose goes: the active layer, at the frame where the playhead last stood still. During playback a
 * layer that is one pose stays one, since no frame was aimed at.
 */
export function poseTarget(): PoseTarget {
  const [sequence, layer] = [activeSequence(), activeLayer()];
  const whole = sequence !== undefined && layer !== null && isTimelinePlaying() && isOnePose(sequence, layer);
  const { grabbed } = useTarget.getState();
  return { layer, frame: parkedFrame(), whole: grabbed ? grabbed.whole : whole };
}

/** Keeps the target as it is while a drag holds playback. Call the result when the drag ends. */
export function holdPoseTarget(): () => void {
  useTarget.setState({ grabbed: poseTarget() });
  return () => useTarget.setState({ grabbed: null });
}

/** Such as "Lean, frame 3". */
export function describePoseTarget(): string {
  const { layer, frame, whole } = poseTarget();
  const layers = activeSequence()?.layers ?? [];
  if (layers.length === 0) return `frame ${frame}`;
  return `${layer === null ? 'Base' : layers[layer].name}, ${whole ? 'every frame' : `frame ${frame}`}`;
}

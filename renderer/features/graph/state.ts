import { steeringIn } from '@manikin/shared/edit/steering';
import { findSequence } from '@manikin/shared/model/project/project';
import type { BlendSpace, ConditionalTransition } from '@manikin/shared/model/project/steering';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { DriverStatus } from '@manikin/shared/runtime/controller/playhead';
import { findTransition, type PlacedTransition, sequencesOfRig } from '@manikin/shared/tools/transitions/transitions';
import { fleetingStore } from '../../editor/createStore.ts';
import { currentProject } from '../../editor/document.ts';
import { activeSequence } from '../../editor/selection.ts';

export const GRAPH_PANEL = 'graph';
/** So many of a graph's sequences have a number key. */
export const NUMBERED_SEQUENCES = 9;

/** What one controller is doing. States go by id. */
export interface ControllerReport {
  readonly status: DriverStatus;
  /** The status as a sentence. */
  readonly text: string;
  readonly playing: string;
  readonly wanted: string | null;
  /** The ends of the transition that is armed or blending. */
  readonly route: readonly [from: string, to: string] | null;
}

interface DriveState {
  /** One for each controller, and none when not driving. */
  readonly reports: readonly ControllerReport[];
  readonly recording: boolean;
  /** Whether the player is steering over the course. */
  readonly onCourse: boolean;
  /** The first controller's, as last asked for. */
  readonly parameters: Readonly<Record<string, number>>;
  /** The controller that clicks and keys go to. */
  readonly target: number;
  /** Whether they select a sequence at once, instead of requesting it. */
  readonly direct: boolean;
  /** The frame to arrive at, or −1 for any. */
  readonly frame: number;
  readonly stop: boolean;
  readonly speed: number;
  readonly reverse: boolean;
  readonly hold: boolean;
}

export const useDrive = fleetingStore<DriveState>({
  reports: [],
  recording: false,
  onCourse: false,
  parameters: {},
  target: 0,
  direct: false,
  frame: -1,
  stop: false,
  speed: 1,
  reverse: false,
  hold: true,
});

export function isDriving(): boolean {
  return useDrive.getState().reports.length > 0;
}

const useTransitionChoice = fleetingStore<{ id: string | null }>({ id: null });

export function selectedTransition(): PlacedTransition | undefined {
  const { id } = useTransitionChoice.getState();
  const transition = id === null ? undefined : findTransition(currentProject(), id);
  return transition?.from === activeSequence()?.id ? transition : undefined;
}

function chosenOf<Item extends { readonly id: string }>(
  items: readonly Item[],
  sequenceOf: (item: Item) => string[],
): Item | undefined {
  const item = items.find(({ id }) => id === useTransitionChoice.getState().id);
  const isOnRig = (id: string): boolean => findSequence(currentProject(), id)?.rig === activeSequence()?.rig;
  return item && sequenceOf(item).some(isOnRig) ? item : undefined;
}

const clipsOf = (space: BlendSpace | undefined): string[] => space?.clips.map(({ sequence }) => sequence) ?? [];

export function selectedSpace(): BlendSpace | undefined {
  return chosenOf(steeringIn(currentProject()).spaces, clipsOf);
}

export function selectedConditional(): ConditionalTransition | undefined {
  const { conditionals, spaces } = steeringIn(currentProject());
  return chosenOf(conditionals, ({ to }) => [to, ...clipsOf(spaces.find(({ id }) => id === to))]);
}

/** Selects a transition or a blend space. One with exits stays selected while its source, whose timeline shows them, is active. */
export function chooseInGraph(id: string | null): void {
  useTransitionChoice.setState({ id });
}

/** The graph that is shown: the sequences of the active one's rig. */
export function graphSequences(): Sequence[] {
  const active = activeSequence();
  return active ? sequencesOfRig(currentProject(), active) : [];
}

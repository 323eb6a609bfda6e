import { holdChannels } from '@manikin/shared/edit/holdTargets';
import { propChannels } from '@manikin/shared/edit/props';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { allChannels, boneLabel, channelsByBone, joints, sideOf } from '@manikin/shared/model/rig/structure';
import { HOLD_CHANNELS, POLE_PART } from '@manikin/shared/model/sequence/hold';
import { PATH_CHANNELS, pathChannelAt, pathChannels } from '@manikin/shared/model/sequence/path';
import { PROP_CHANNELS } from '@manikin/shared/model/sequence/prop';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { firstCustomChannel } from '@manikin/shared/model/sequence/sequence';
import { firstPoseChannel, trackRole, weightChannel } from '@manikin/shared/model/sequence/trackLayout';
import { onEditorChange } from '../../../editor/createStore.ts';
import { activeLayer, selectLayer } from '../../../editor/poseTarget.ts';
import { selectedHold } from '../../../editor/selectedHold.ts';
import { activeSequence, selectBone, selectedBone } from '../../../editor/selection.ts';
import { spanRowsOf } from '../../../editor/spanRows.ts';
import { AXIS_TOKENS } from '../../../ui/colours.ts';
import { EVENT_ROW, type ItemRow, itemRowOfSpans, TRANSITION_ROW } from './items.ts';
import { showsCurves, useTimeline } from './state.ts';

export interface KeyRow {
  readonly kind: 'summary' | 'joint' | 'channel' | 'custom' | 'layer' | 'weight';
  readonly id: string;
  readonly label: string;
  /** A colour token. */
  readonly colour: string;
  readonly channels: readonly number[];
  /** −1 if it belongs to none. */
  readonly bone: number;
  /** In the row of a layer: which, or null for the base keys. */
  readonly layer?: number | null;
}

export type Row = KeyRow | ItemRow;

const MAX_LAYER_CURVES = 12;
/** The axis whose colour each of the path's tracks has: a heading is a turn about Y. */
const PATH_AXES = { x: 0, z: 2, heading: 1 } as const;

function jointRowId(bone: number): string {
  return `joint-${bone}`;
}

export function channelRowId(channel: number): string {
  return `channel-${channel}`;
}

export function sideColour(rig: Rig, bone: number): string {
  return sideOf(rig, bone) ?? 'text-faint';
}

export function channelColour(sequence: Sequence, channel: number): string {
  const [{ rig }, role] = [sequence, trackRole(sequence, channel)];
  const path = pathChannelAt(rig, channel);
  if (path) return AXIS_TOKENS[PATH_AXES[path.field]];
  if (role.kind === 'prop' || (role.kind === 'hold' && role.part !== POLE_PART)) return AXIS_TOKENS[role.part % 3];
  const { bone, axis } = role.kind === 'pose' ? rig.channels[role.channel] : { bone: -1, axis: 0 };
  return bone < 0 ? 'good' : AXIS_TOKENS[axis];
}

function channelRow(rig: Rig, channel: number, kind: KeyRow['kind'], label: string): KeyRow {
  const bone = rig.channels[channel]?.bone ?? -1;
  return { kind, id: channelRowId(channel), label, colour: sideColour(rig, bone), channels: [channel], bone };
}

/** It sums up what is below it: in the curve editor, just the curves that are plotted. */
export function summaryRow(sequence: Sequence): KeyRow {
  const channels = showsCurves() ? plottedChannels() : [...sequence.tracks.keys()];
  return { kind: 'summary', id: 'summary', label: 'All keys', colour: 'text-faint', channels, bone: -1 };
}

/** The tracks that move no bone, in folding groups: the path's, the selected hold's and each prop's. */
function groupRows(sequence: Sequence, openRows: readonly string[]): KeyRow[] {
  const [{ rig, props }, hold] = [sequence, selectedHold()];
  const group = (id: string, label: string, channels: number[], parts: readonly { name: string }[]): KeyRow[] => [
    { kind: 'joint', id, label, colour: 'accent', channels, bone: -1 },
    ...(openRows.includes(id) ? channels.map((each, at) => channelRow(rig, each, 'channel', parts[at].name)) : []),
  ];
  return [
    ...(hold < 0 ? [] : group('hold', 'Hold target', holdChannels(sequence, hold), HOLD_CHANNELS)),
    ...props.flatMap(({ name }, at) => group(`prop-${at}`, name, propChannels(sequence, at), PROP_CHANNELS)),
    // Raw channels move no figure, and so have no path.
    ...(rig.body < 0 ? [] : group('path', 'Path', pathChannels(rig), PATH_CHANNELS)),
  ];
}

/** The layers from the top down to the base keys, and the active one's weight. None unless there are layers. */
function layerRows(sequence: Sequence): KeyRow[] {
  const { rig, layers } = sequence;
  if (layers.length === 0) return [];
  const active = activeLayer();
  const rows = [null, ...layers.keys()].reverse().map((layer): KeyRow => {
    const channels = allChannels(rig).map((channel) => firstPoseChannel(sequence, layer) + channel);
    return {
      kind: 'layer',
      id: `layer-${layer ?? 'base'}`,
      label: layer === null ? 'Base' : layers[layer].name,
      colour: layer === active ? 'accent' : 'text-faint',
      channels: layer === null ? channels : [...channels, weightChannel(sequence, layer)],
      bone: -1,
      layer,
    };
  });
  return active === null ? rows : [...rows, channelRow(rig, weightChannel(sequence, active), 'weight', 'Weight')];
}

/** The joints' rows show the active layer's keys. */
function keyRows(sequence: Sequence, openRows: readonly string[]): KeyRow[] {
  const { rig, customChannels } = sequence;
  const onLayer = (channel: number): number => firstPoseChannel(sequence, activeLayer()) + channel;
  const rowsOf = (channels: readonly number[]): KeyRow[] =>
    channels.map((channel) => ({
      ...channelRow(rig, channel, 'channel', rig.channels[channel].name),
      channels: [onLayer(channel)],
    }));
  return [
    ...layerRows(sequence),
    ...customChannels.map(({ name }, index) => channelRow(rig, firstCustomChannel(rig) + index, 'custom', name)),
    ...groupRows(sequence, openRows),
    ...joints(rig).flatMap((bone): KeyRow[] => {
      const [id, channels] = [jointRowId(bone), channelsByBone(rig)[bone]];
      const joint: KeyRow = {
        kind: 'joint',
        id,
        label: boneLabel(rig, bone),
        colour: sideColour(rig, bone),
        channels: channels.map(onLayer),
        bone,
      };
      return openRows.includes(id) ? [joint, ...rowsOf(channels)] : [joint];
    }),
    ...rowsOf([...rig.channels.keys()].filter((channel) => rig.channels[channel].bone < 0)),
  ];
}

let cached: { inputs: readonly unknown[]; rows: readonly Row[] } = { inputs: [], rows: [] };

/** The rows below the summary. The same array comes back until they change, so a drag renders no list. */
export function listedRows(): readonly Row[] {
  const sequence = activeSequence();
  const { openRows, mode } = useTimeline.getState();
  const hasTransitions = sequence?.marks.some((mark) => 'transition' in mark);
  const hasEvents = sequence?.marks.some((mark) => 'name' in mark);
  const spanRows = sequence ? spanRowsOf(sequence) : [];
  const inputs = [
    sequence?.rig,
    sequence?.customChannels,
    sequence?.layers,
    activeLayer(),
    hasTransitions,
    hasEvents,
    spanRows.map(({ id, label }) => id + label).join(),
    sequence?.props.map(({ name }) => name).join(),
    sequence?.tracks.length,
    selectedHold(),
    openRows,
    mode,
  ];
  if (inputs.some((input, index) => input !== cached.inputs[index])) {
    const itemRows =
      !sequence || showsCurves()
        ? []
        : [
            ...(hasEvents ? [EVENT_ROW] : []),
            ...(hasTransitions ? [TRANSITION_ROW] : []),
            ...spanRows.map(itemRowOfSpans),
          ];
    cached = { inputs, rows: sequence ? [...itemRows, ...keyRows(sequence, openRows)] : [] };
  }
  return cached.rows;
}

export function chosenRows(): Row[] {
  const rows = listedRows();
  return useTimeline.getState().chosenRows.flatMap((id) => rows.find((row) => row.id === id) ?? []);
}

/** The row that the keyboard is on. */
export function focusedRow(): Row | undefined {
  return chosenRows().at(-1);
}

export function channelsOfRows(rows: readonly Row[]): number[] {
  return [...new Set(rows.flatMap((row) => (row.kind === 'items' ? [] : row.channels)))];
}

/** What keying and selecting act on: the highlighted rows' channels, or the summary's if no row of keys is highlighted. */
export function targetChannels(sequence: Sequence): readonly number[] {
  const channels = channelsOfRows(chosenRows());
  return channels.length > 0 ? channels : summaryRow(sequence).channels;
}

/** Those of the highlighted rows, or else of the first row. A layer's row has too many, and gives its first keyed ones. */
export function plottedChannels(): number[] {
  const [rows, tracks] = [chosenRows(), activeSequence()?.tracks ?? []];
  const plotted = (row: Row): Row =>
    row.kind === 'layer'
      ? { ...row, channels: row.channels.filter((each) => tracks[each].keyCount > 0).slice(0, MAX_LAYER_CURVES) }
      : row;
  return channelsOfRows((rows.length > 0 ? rows : listedRows().slice(0, 1)).map(plotted));
}

let followedBone = -1;

/** Highlights a row, and selects its joint in the viewport. The summary row stands for no row in particular. */
export function chooseRow(row: Row, addToOthers = false): void {
  const others = addToOthers ? useTimeline.getState().chosenRows.filter((id) => id !== row.id) : [];
  if (row.kind === 'layer') {
    selectLayer(row.layer ?? null);
  } else {
    followedBone = row.kind === 'items' ? -1 : row.bone;
    selectBone(followedBone);
  }
  useTimeline.setState({ chosenRows: row.kind === 'summary' ? [] : [...others, row.id] });
}

export function toggleRow({ id }: KeyRow): void {
  useTimeline.setState(({ openRows }) => ({
    openRows: openRows.includes(id) ? openRows.filter((each) => each !== id) : [...openRows, id],
  }));
}

/** Highlights the row of a joint that is selected elsewhere. */
export function followSelectedJoint(): void {
  let followedRig: Rig | undefined;
  onEditorChange(() => {
    const [bone, rig] = [selectedBone(), activeSequence()?.rig];
    if (bone === followedBone && rig === followedRig) return;
    [followedBone, followedRig] = [bone, rig];
    useTimeline.setState({ chosenRows: bone < 0 ? [] : [jointRowId(bone)] });
  });
}

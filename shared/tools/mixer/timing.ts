import { lastAtMost, lerp, range, wrap } from '../../base/math/scalar.ts';
import { travels } from '../../evaluate/path.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { beatsOf, takesSteps } from './beats.ts';
import { legShares, type Mix } from './mix.ts';

/** Takes a time in the mix to a time in one layer's sequence. Both are in ms, and run on past the end of a lap. */
type Clock = (time: number) => number;

export interface MixTiming {
  readonly loops: boolean;
  /** In ms. A looping mix closes: each of its loops plays a whole number of laps in it. */
  readonly duration: number;
  /** For each layer. */
  readonly clocks: readonly Clock[];
  /** The layers that are kept in phase. */
  readonly group: readonly number[];
  /** For each layer, how much of the legs' pose is its own. */
  readonly legShares: readonly number[];
}

/** Takes of unlike step counts close only after their common multiple. Past this many laps, the longest sets the length. */
const MAX_LAPS = 8;

/** The time of a beat, whose number need not be whole, among beats that repeat every `period`. */
function timeOfBeat(beats: readonly number[], period: number, beat: number): number {
  const at = (whole: number): number => beats[wrap(whole, beats.length)] + Math.floor(whole / beats.length) * period;
  return lerp(at(Math.floor(beat)), at(Math.floor(beat) + 1), wrap(beat, 1));
}

function beatAtTime(beats: readonly number[], period: number, time: number): number {
  const lap = Math.floor((time - beats[0]) / period);
  const beat = lap * beats.length + Math.max(lastAtMost(beats, time - lap * period), 0);
  const start = timeOfBeat(beats, period, beat);
  return beat + (time - start) / (timeOfBeat(beats, period, beat + 1) - start);
}

/** Plays loops beat for beat, from the start of the first. Each beat lasts the weighted mean of theirs. */
function lockstep(members: readonly Sequence[], weights: readonly number[]): { period: number; clocks: Clock[] } {
  const beats = beatsOf(members);
  const most = Math.max(...beats.map(({ length }) => length));
  const counts = range(MAX_LAPS).map((lap) => (lap + 1) * most);
  const count = counts.find((each) => beats.every(({ length }) => each % length === 0)) ?? most;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const shares = weights.map((weight, member) => (total > 0 ? weight / total : Number(member === 0)));
  const timeIn = (member: number, beat: number): number => timeOfBeat(beats[member], members[member].duration, beat);
  const meanTime = (beat: number): number =>
    shares.reduce((sum, share, member) => sum + share * timeIn(member, beat), 0);

  const meanBeats = range(count).map(meanTime);
  const period = meanTime(count) - meanBeats[0];
  const start = timeOfBeat(meanBeats, period, beatAtTime(beats[0], members[0].duration, 0));
  const clocks = members.map(
    (_, member) => (time: number) => timeIn(member, beatAtTime(meanBeats, period, start + time)),
  );
  return { period, clocks };
}

/** The loops that walk, or if none does, all of them. An idle or a wave over a walk keeps its own pace. */
function phaseGroup({ layers, inPhase }: Mix): number[] {
  if (!inPhase) return [];
  const looping = range(layers.length).filter((layer) => loops(layers[layer].sequence));
  const walking = looping.filter((layer) => travels(layers[layer].sequence) || takesSteps(layers[layer].sequence));
  return walking.length > 0 ? walking : looping;
}

/** How long a mix lasts, and where each layer is at each moment of it. It loops if its first layer does. */
export function mixTiming(mix: Mix): MixTiming {
  const sequences = mix.layers.map(({ sequence }) => sequence);
  const shares = legShares(mix);
  const group = phaseGroup(mix);
  const locked =
    group.length > 0
      ? lockstep(
          group.map((layer) => sequences[layer]),
          group.map((layer) => shares[layer]),
        )
      : { period: sequences[0].duration, clocks: [] };

  const looping = loops(sequences[0]);
  const free = sequences.filter((_, layer) => !group.includes(layer) && (layer === 0 || mix.layers[layer].weight > 0));
  const lapsFor = (sequence: Sequence): number =>
    loops(sequence)
      ? Math.round(sequence.duration / locked.period)
      : Math.ceil(sequence.duration / locked.period - 1e-9);
  const duration = looping
    ? locked.period * Math.max(1, ...free.map(lapsFor))
    : Math.max(...free.filter((sequence) => !loops(sequence)).map((sequence) => sequence.duration));

  const clocks = sequences.map((sequence, layer): Clock => {
    if (group.includes(layer)) return locked.clocks[group.indexOf(layer)];
    const closes = looping && loops(sequence);
    const pace = closes ? (Math.max(Math.round(duration / sequence.duration), 1) * sequence.duration) / duration : 1;
    return (time) => time * pace;
  });
  return { loops: looping, duration, clocks, group, legShares: shares };
}

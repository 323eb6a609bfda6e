import { joinBytes } from '../base/joinBytes.ts';
import { ClipTag, NAMED_RECORD_SIZE } from '../runtime/clip/format.ts';
import { bakeCurve, interleave } from './bake.ts';
import type { CheckedSource } from './checkSource.ts';
import { type EncodedName, encodeName, encodeUniqueNames } from './encodeNames.ts';
import { BuildError } from './refusal.ts';
import type { ClipSource, DiscreteTrackSource, EventSource } from './source.ts';
import type { Sections } from './writeContainer.ts';

/** Collects names in the order in which records refer to them. */
class NameWriter {
  readonly pieces: Uint8Array[] = [];
  private size = 0;

  /** A record of the name's reference, at word `nameAt`, and two other words. */
  record({ bytes, hash }: EncodedName, nameAt: 0 | 2, first: number, second: number): Uint32Array {
    const words = new Uint32Array(NAMED_RECORD_SIZE / 4);
    words.set([this.size, bytes.length, Number(hash & 0xffffffffn), Number(hash >> 32n)], nameAt);
    words.set([first, second], nameAt === 0 ? 4 : 0);
    this.pieces.push(bytes);
    this.size += bytes.length;
    return words;
  }
}

function floatBits(value: number): number {
  return new Uint32Array(Float32Array.of(value).buffer)[0];
}

function checkInteger(value: number, item: string): number {
  if ((value | 0) !== value) throw new BuildError('value', item, `${value} is not a 32-bit integer.`);
  return value;
}

function discreteKeys({ name, times, values }: DiscreteTrackSource): Int32Array {
  const item = `discrete track "${name}"`;
  if (values.length !== times.length) {
    throw new BuildError('keys', item, `it has ${values.length} values, and its keys need ${times.length}.`);
  }
  return Int32Array.from({ length: times.length * 2 }, (_, at) =>
    at % 2 === 0 ? floatBits(times[at >> 1]) : checkInteger(values[at >> 1], `${item}, key ${at >> 1}`),
  );
}

function eventRecords(events: readonly EventSource[], kind: string, names: NameWriter): Uint8Array {
  const checked = events.map(({ name, time, payload = 0 }, index) => ({
    time: Math.fround(time),
    name: encodeName(name, `${kind} ${index}`),
    payload: checkInteger(payload, `${kind} ${index}, "${name}"`),
  }));
  checked.sort((a, b) => a.time - b.time);
  return joinBytes(checked.map(({ name, time, payload }) => names.record(name, 2, floatBits(time), payload)));
}

/** The sections of all that moves no bone: float and discrete tracks, events, markers, and their names. */
export function namedSections(source: ClipSource, { grid, floats: curves }: CheckedSource): Sections {
  const { floats = [], discretes = [], events = [], markers = [] } = source;
  const names = new NameWriter();
  const nameOf = ({ name }: { name: string }): string => name;

  const floatNames = encodeUniqueNames(floats.map(nameOf), 'float track');
  const floatRecords = floatNames.byHash.map((track) =>
    names.record(floatNames.encoded[track], 0, Number(curves[track].interpolation === 'step'), 0),
  );
  const floatSamples = floatNames.byHash.map((track) => bakeCurve(curves[track], grid));

  const discreteNames = encodeUniqueNames(discretes.map(nameOf), 'discrete track');
  let keyCount = 0;
  const discreteRecords = discreteNames.byHash.map((track) => {
    const { length } = discretes[track].times;
    keyCount += length;
    return names.record(discreteNames.encoded[track], 0, keyCount - length, length);
  });

  const plainMarkers = markers.map(({ name, time }) => ({ name, time }));
  return {
    [ClipTag.floatTracks]: joinBytes(floatRecords),
    [ClipTag.floatSamples]: interleave(floatSamples, grid.count),
    [ClipTag.discreteTracks]: joinBytes(discreteRecords),
    [ClipTag.discreteKeys]: joinBytes(discreteNames.byHash.map((track) => discreteKeys(discretes[track]))),
    [ClipTag.events]: eventRecords(events, 'event', names),
    [ClipTag.markers]: eventRecords(plainMarkers, 'marker', names),
    [ClipTag.names]: joinBytes(names.pieces),
  };
}

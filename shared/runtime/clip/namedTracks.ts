import { range } from '../../base/math/scalar.ts';
import type { Container, Section } from './container.ts';
import type { ClipEvent, ClipMarker } from './events.ts';
import { ClipTag, InfoField, MAX_FLOAT_VALUE, NAMED_RECORD_SIZE } from './format.ts';
import type { Grid } from './grid.ts';
import { NameReader } from './names.ts';

export interface FloatTrack {
  readonly name: string;
  readonly stepped: boolean;
}

export interface DiscreteTrack {
  readonly name: string;
  readonly times: Float32Array;
  readonly values: Int32Array;
}

/** All of a clip that moves no bone. */
export interface NamedTracks {
  readonly floats: readonly FloatTrack[];
  /** A row for each sample, with a column for each float track. */
  readonly floatRows: Float32Array;
  readonly discretes: readonly DiscreteTrack[];
  readonly events: readonly ClipEvent[];
  readonly markers: readonly ClipMarker[];
}

function splitRecords(section: Section): Section[] {
  const count = section.bytes.length / NAMED_RECORD_SIZE;
  return range(count).map((index) => section.slice(index * NAMED_RECORD_SIZE, NAMED_RECORD_SIZE));
}

function readTrackNames(records: readonly Section[], names: NameReader): string[] {
  return records.map((record, index) => {
    if (index > 0 && record.u64(8) <= records[index - 1].u64(8)) record.refuse(8, 'tracks are out of order.');
    return names.read(record, 0);
  });
}

function readFloatRows(section: Section): Float32Array {
  const rows = section.floats();
  const bad = rows.findIndex((value) => !(Math.abs(value) <= MAX_FLOAT_VALUE));
  if (bad >= 0) section.refuse(bad * 4, 'a float sample is not finite, or is past 2^126.');
  return rows;
}

function readDiscretes(container: Container, records: Section[], names: string[], duration: number): DiscreteTrack[] {
  let keyCount = 0;
  for (const record of records) {
    record.within(16, keyCount, keyCount, "a discrete track's first key");
    keyCount += record.within(20, 1, 0xffffffff, "a discrete track's key count");
  }
  const allKeys = container.take(ClipTag.discreteKeys, keyCount * 8);
  return records.map((record, track) => {
    const keys = allKeys.slice(record.u32(16) * 8, record.u32(20) * 8);
    const times = keys.floats().filter((_, index) => index % 2 === 0);
    const bad = times.findIndex((time, key) => !(time <= duration && (key === 0 ? time >= 0 : time > times[key - 1])));
    if (bad >= 0) keys.refuse(bad * 8, 'a discrete key is out of order, or outside the clip.');
    return { name: names[track], times, values: keys.words().filter((_, index) => index % 2 === 1) };
  });
}

function readEvents(records: readonly Section[], names: NameReader, duration: number): ClipEvent[] {
  return records.map((record, index) => {
    const time = record.f32(0);
    if (!(time >= (index === 0 ? 0 : records[index - 1].f32(0)) && time <= duration)) {
      record.refuse(0, 'an event or marker is out of order, or outside the clip.');
    }
    return { name: names.read(record, 8), time, payload: record.u32(4) | 0 };
  });
}

export function readNamedTracks(container: Container, info: Section, grid: Grid): NamedTracks {
  const names = new NameReader(container.take(ClipTag.names));
  const recordsOf = (tag: number, countField: number): Section[] =>
    splitRecords(container.take(tag, info.u32(countField) * NAMED_RECORD_SIZE));

  const floatRecords = recordsOf(ClipTag.floatTracks, InfoField.floatTrackCount);
  const floats = readTrackNames(floatRecords, names).map((name, track) => {
    const stepped = floatRecords[track].within(16, 0, 1, "a float track's mode") === 1;
    floatRecords[track].within(20, 0, 0, 'a reserved field');
    return { name, stepped };
  });
  const floatRows = readFloatRows(container.take(ClipTag.floatSamples, floats.length * grid.count * 4));
  const discreteRecords = recordsOf(ClipTag.discreteTracks, InfoField.discreteTrackCount);
  const discretes = readDiscretes(container, discreteRecords, readTrackNames(discreteRecords, names), grid.duration);
  const events = readEvents(recordsOf(ClipTag.events, InfoField.eventCount), names, grid.duration);
  const markerRecords = recordsOf(ClipTag.markers, InfoField.markerCount);
  for (const record of markerRecords) record.within(4, 0, 0, "a marker's payload");
  const markers = readEvents(markerRecords, names, grid.duration).map(({ name, time }) => ({ name, time }));
  names.finish();
  return { floats, floatRows, discretes, events, markers };
}

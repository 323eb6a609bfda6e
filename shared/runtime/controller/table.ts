import { InputError } from '../../base/errors.ts';
import { isIndex } from '../../base/math/scalar.ts';
import type { FixedPose } from './fixedPoint.ts';

/** The most ticks that a frame or a blend can last. */
export const MAX_SPAN_TICKS = 32767;

/** A transition out of one frame. */
export interface TableExit {
  /** The destination and its entry frame. */
  readonly sequence: number;
  readonly frame: number;
  /** Of the blend, in ticks. */
  readonly duration: number;
  /** Root movement over the blend. */
  readonly move: FixedPose;
}

export interface TableFrame {
  /** Ticks to the following frame. */
  readonly duration: number;
  /** Root movement over those ticks. */
  readonly move: FixedPose | null;
  /** Tried in this order. */
  readonly exits: readonly TableExit[];
  /** One for each of the sequence's `parts`. */
  readonly poses?: readonly FixedPose[];
}

export interface TableSequence {
  readonly cyclic: boolean;
  /** Between controllers that drive one node, the smaller number wins. */
  readonly priority: number;
  /** The nodes that it drives. An entry of 0 drives nothing. */
  readonly parts: readonly number[];
  readonly frames: readonly TableFrame[];
}

/** What a `Controller` plays. A table that is never posed needs no `rest`, `hierarchy` or `poses`. */
export interface ControllerTable {
  readonly sequences: readonly TableSequence[];
  /** A pose for each node. */
  readonly rest?: readonly FixedPose[];
  /** [parent, node] pairs, parents first, with −1 for no parent. */
  readonly hierarchy?: readonly (readonly number[])[];
}

function refuse(place: string, cause: string): never {
  throw new InputError(`Controller table, ${place}: ${cause}.`);
}

function checkList(place: string, what: string, list: unknown, least = 0): void {
  if (!Array.isArray(list) || list.includes(null)) refuse(place, `"${what}" must be a list`);
  if (list.length < least) refuse(place, `"${what}" is empty`);
}

function checkRange(place: string, what: string, value: number, count: number): void {
  if (!isIndex(value, count)) refuse(place, `${what} ${value} is outside 0..${count - 1}`);
}

function checkPose(place: string, what: string, pose: FixedPose): void {
  if (!Array.isArray(pose) || pose.length !== 6 || !pose.every(Number.isInteger)) {
    refuse(place, `${what} must be six integers`);
  }
}

function checkFrame(table: ControllerTable, { parts }: TableSequence, frame: TableFrame, place: string): void {
  checkRange(place, 'the duration', frame.duration, MAX_SPAN_TICKS + 1);
  if (frame.move) checkPose(place, 'the movement', frame.move);
  if (frame.poses) {
    checkList(place, 'poses', frame.poses);
    if (frame.poses.length !== parts.length) refuse(place, `${frame.poses.length} poses for ${parts.length} parts`);
    for (const pose of frame.poses) checkPose(place, 'a pose', pose);
  }
  checkList(place, 'exits', frame.exits);
  for (const [index, exit] of frame.exits.entries()) {
    const exitPlace = `${place}, exit ${index}`;
    checkRange(exitPlace, 'the destination sequence', exit.sequence, table.sequences.length);
    const destination = table.sequences[exit.sequence];
    checkRange(exitPlace, 'the entry frame', exit.frame, destination.frames.length);
    checkRange(exitPlace, 'the duration', exit.duration, MAX_SPAN_TICKS + 1);
    checkPose(exitPlace, 'the movement', exit.move);
    // A blend pairs poses by their position in the list.
    if (frame.poses && String(destination.parts) !== String(parts)) {
      refuse(exitPlace, `sequence ${exit.sequence} has another part list`);
    }
  }
}

function checkNodes({ rest, hierarchy = [] }: ControllerTable): void {
  if (!rest) return;
  checkList('nodes', 'rest', rest, 1);
  checkList('nodes', 'hierarchy', hierarchy);
  for (const [node, pose] of rest.entries()) checkPose(`node ${node}`, 'the rest pose', pose);
  const placed = new Set([-1]);
  for (const [index, pair] of hierarchy.entries()) {
    const place = `hierarchy entry ${index}`;
    checkRange(place, 'the node', pair[1], rest.length);
    if (!placed.has(pair[0])) refuse(place, `the parent ${pair[0]} is not an earlier entry's node`);
    placed.add(pair[1]);
  }
}

/** @throws InputError that names the sequence and the frame at fault. */
export function checkTable(table: ControllerTable): void {
  checkList('top level', 'sequences', table?.sequences, 1);
  checkNodes(table);
  for (const [index, { frames, parts }] of table.sequences.entries()) {
    checkList(`sequence ${index}`, 'frames', frames, 1);
    checkList(`sequence ${index}`, 'parts', parts);
    for (const part of parts)
      checkRange(`sequence ${index}`, 'the part', part, table.rest?.length ?? MAX_SPAN_TICKS + 1);
  }
  for (const [index, sequence] of table.sequences.entries()) {
    const { cyclic, frames } = sequence;
    for (const [at, frame] of frames.entries()) checkFrame(table, sequence, frame, `sequence ${index}, frame ${at}`);
    if (cyclic && frames.every(({ duration }) => duration === 0)) {
      refuse(`sequence ${index}, frame 0`, 'the loop has no length, as every frame lasts 0 ticks');
    }
  }
}

import { InputError } from '../../base/errors.ts';
import { isIndex } from '../../base/math/scalar.ts';
import {
  compose,
  type FixedPose,
  type FixedTransform,
  IDENTITY_TRANSFORM,
  invert,
  q14,
  s16,
  transformOf,
  u16,
} from './fixedPoint.ts';
import { type ControllerTable, checkTable, type TableExit, type TableSequence } from './table.ts';

/** The rate at which a tick of delta is a tick of playback. */
export const NORMAL_RATE = 256;
export const WHOLE_FRACTION = 1024;
const MOST_CROSSINGS = 65535;

function after({ cyclic, frames }: TableSequence, frame: number): number {
  return cyclic ? (frame + 1) % frames.length : Math.min(frame + 1, frames.length - 1);
}

function before({ cyclic, frames }: TableSequence, frame: number): number {
  return cyclic ? (frame + frames.length - 1) % frames.length : Math.max(frame - 1, 0);
}

/**
 * A playhead with one queued request: it plays on to an authored exit, blends across, and can halt on arrival. All of it
 * is 16-bit integer arithmetic, wrapping included; `Driver` hides that. Read its fields, and change them by its methods.
 *
 * @example
 * const controller = new Controller(table);
 * controller.setRate(256);
 * controller.request(1);
 * controller.advance(33);
 */
export class Controller {
  readonly table: ControllerTable;
  /** The low end of the span that the playhead is in. */
  sequence = 0;
  frame = 0;
  /** Its high end. */
  nextSequence = 0;
  nextFrame = 0;
  /** Its length in ticks, and its root movement. */
  duration = 0;
  move: FixedPose | null = null;
  /** Ticks from the low end, whichever way playback runs. */
  elapsed = 0;
  blending = false;
  /** Signed, with 256 for normal speed. */
  rate = 0;
  /** The stored request: −1 for none, and for any frame. */
  wantSequence = -1;
  wantFrame = -1;
  stop = false;
  arrived = true;
  /** The armed transition and the frame number at which it fires, or null and −1. */
  route: TableExit | null = null;
  exitFrame = -1;
  /** The last search began in a blend, on a frame that the sequence lacks. Let the blend finish, and ask again. */
  refused = false;
  /** The root movement up to the low end. */
  committed: FixedTransform = IDENTITY_TRANSFORM;

  /** @throws InputError if the table is not valid. */
  constructor(table: ControllerTable) {
    checkTable(table);
    this.table = table;
    this.setSequence(0);
  }

  get halted(): boolean {
    return this.arrived && this.stop;
  }

  /** How far through the span the playhead is, 0..1024. */
  get fraction(): number {
    const { duration, elapsed } = this;
    return duration === 0 ? 0 : u16(Math.trunc(((duration >> 1) + WHOLE_FRACTION * elapsed) / duration));
  }

  /** Jumps, dropping the request. The rate and the committed movement stay. */
  setSequence(sequence: number, frame = 0, elapsed = 0): void {
    if (!isIndex(frame, this.#sequenceAt(sequence).frames.length)) {
      throw new InputError(`Sequence ${sequence} has no frame ${frame}.`);
    }
    this.#settle(sequence, frame);
    this.elapsed = elapsed;
    this.clearRequest();
  }

  /** Jumps to a phase of a whole sequence, 0..16384. */
  setPhase(sequence: number, phase: number): void {
    const { frames } = this.#sequenceAt(sequence);
    const total = s16(frames.reduce((sum, { duration }) => sum + duration, 0));
    let time = s16(q14((total - 1) * s16(phase)));
    let frame = 0;
    while (frame < frames.length && frames[frame].duration <= time) time -= frames[frame++].duration;
    if (frame === frames.length) throw new InputError(`Phase ${phase} is past the end of sequence ${sequence}.`);
    this.setSequence(sequence, frame, time);
  }

  /** Replaces any earlier request. Sequence −1 cancels, and frame −1 is any frame. */
  request(sequence: number, frame = -1, stop = false): void {
    this.wantSequence = sequence;
    this.wantFrame = frame;
    this.stop = stop;
    this.refused = false;
    this.#disarm();
    this.arrived = sequence === -1 || (sequence === this.sequence && frame === this.frame && this.elapsed === 0);
    if (!this.arrived) this.#search();
  }

  /** A blunter cancel, which also stops calling the present span a blend. */
  clearRequest(): void {
    this.wantSequence = -1;
    this.wantFrame = -1;
    this.stop = false;
    this.arrived = true;
    this.blending = false;
    this.#disarm();
  }

  /** A change of direction issues the stored request again. */
  setRate(rate: number): void {
    const wasReverse = this.rate < 0;
    this.rate = s16(rate);
    if (this.rate < 0 !== wasReverse) this.request(this.wantSequence, this.wantFrame, this.stop);
  }

  /** Plays `delta` ticks times the rate, rounded down. No remainder is carried. */
  advance(delta: number): void {
    const step = s16(Math.floor((s16(delta) * this.rate) / NORMAL_RATE));
    if (this.halted || step === 0) return;
    const time = s16(this.elapsed + step);
    if (time > 0) this.#playForward(time);
    else if (time < 0 && !this.#atStartBarrier()) this.#playBackward(time);
    else {
      this.elapsed = 0;
      if (this.blending) this.#settle(this.sequence, this.frame);
      this.#testArrival();
    }
  }

  /** The root movement up to the playhead. It never enters the skeleton. */
  root(): FixedTransform {
    const partial = this.#partialMove();
    return partial ? compose(this.committed, partial) : this.committed;
  }

  /** Makes the present position the origin. */
  rebase(): void {
    const partial = this.#partialMove();
    this.committed = partial ? invert(partial) : IDENTITY_TRANSFORM;
  }

  #partialMove(): FixedTransform | null {
    const { move, elapsed, duration } = this;
    if (!move || duration === 0) return null;
    return transformOf(move.map((value) => Math.trunc((s16(value) * elapsed) / duration)));
  }

  #sequenceAt(sequence: number): TableSequence {
    if (!isIndex(sequence, this.table.sequences.length)) throw new InputError(`The table has no sequence ${sequence}.`);
    return this.table.sequences[sequence];
  }

  get #current(): TableSequence {
    return this.table.sequences[this.sequence];
  }

  #disarm(): void {
    this.route = null;
    this.exitFrame = -1;
  }

  #enterFrame(frame: number): void {
    this.frame = frame;
    this.duration = this.#current.frames[frame].duration;
    this.move = this.#current.frames[frame].move;
    this.blending = false;
  }

  #settle(sequence: number, frame: number): void {
    this.sequence = sequence;
    this.#enterFrame(frame);
    this.nextSequence = sequence;
    this.nextFrame = after(this.#current, frame);
  }

  #beginBlend({ duration, move }: TableExit): void {
    this.duration = duration;
    this.move = move;
    this.blending = true;
    this.#disarm();
  }

  /** Whether the test halts. */
  #testArrival(): boolean {
    const met = this.sequence === this.wantSequence && (this.wantFrame === -1 || this.wantFrame === this.frame);
    if (met) this.arrived = true;
    return met && this.stop;
  }

  #accepts({ sequence, frame: entry }: TableExit): boolean {
    if (sequence !== this.wantSequence) return false;
    if (this.wantFrame === -1 || this.table.sequences[sequence].cyclic) return true;
    if (entry === this.wantFrame) return this.elapsed === 0;
    return this.rate < 0 ? entry > this.wantFrame : entry < this.wantFrame;
  }

  #search(): void {
    const source = this.#current;
    const start = this.rate < 0 ? this.frame : this.nextFrame;
    this.refused = start >= source.frames.length;
    if (this.refused) return;
    for (let frame = start; ; ) {
      this.route = source.frames[frame].exits.find((exit) => this.#accepts(exit)) ?? null;
      if (this.route) this.exitFrame = frame;
      const next = this.rate < 0 ? before(source, frame) : after(source, frame);
      if (this.route || next === start || next === frame) return;
      frame = next;
    }
  }

  #atStartBarrier(): boolean {
    const { cyclic, frames } = this.#current;
    return this.frame === 0 && this.exitFrame !== 0 && (!cyclic || frames.length === 1);
  }

  #playForward(target: number): void {
    let time = target;
    while (time !== 0 && time >= this.duration) {
      if (this.move) this.committed = compose(this.committed, transformOf(this.move));
      time = s16(time - this.duration);
      this.#settle(this.nextSequence, this.nextFrame);
      if (this.route && this.frame === this.exitFrame) {
        this.nextSequence = this.route.sequence;
        this.nextFrame = this.route.frame;
        this.#beginBlend(this.route);
      } else if (this.duration === 0) time = 0;
      if (this.#testArrival()) time = 0;
    }
    this.elapsed = time;
  }

  #playBackward(target: number): void {
    for (let time = target, crossings = 0; time < 0; crossings++) {
      if (crossings === MOST_CROSSINGS) {
        throw new InputError(`Sequence ${this.sequence}, frame ${this.frame} has no length to play in reverse.`);
      }
      this.nextSequence = this.sequence;
      this.nextFrame = this.frame;
      if (this.route && this.frame === this.exitFrame) {
        this.sequence = this.route.sequence;
        this.frame = this.route.frame;
        this.#beginBlend(this.route);
      } else this.#enterFrame(before(this.#current, this.frame));
      if (this.move) this.committed = compose(this.committed, invert(transformOf(this.move)));
      time = s16(time + this.duration);
      if (this.#testArrival()) time = 0;
      this.elapsed = Math.max(time, 0);
    }
  }
}

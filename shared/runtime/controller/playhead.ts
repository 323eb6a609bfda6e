import { clamp, wrap } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { frameToTime, timeToFrame } from '../../base/timing.ts';
import { Controller, NORMAL_RATE } from './controller.ts';
import { appendMove, clearMove, createMove, type FlatMove, relateMove, Stretch } from './flatMove.ts';
import { compileGraph, type DriverGraph, type GraphSequence, type GraphTransition } from './graph.ts';
import { Mix } from './mix.ts';
import { blendingSpan, type DriverSample } from './span.ts';

export interface DriverRequest {
  readonly sequence: string;
  /** The frame to arrive at, or −1 for any. */
  readonly frame: number;
  /** Whether to halt on arrival. */
  readonly stop: boolean;
}

/**
 * - `playing`: nothing is outstanding.
 * - `waiting`: playing on to an exit, or to the wanted frame.
 * - `held`: a request is waiting for the blend to end.
 * - `refused`: with `holdRequests` off, a request came during a blend and could not be searched for.
 */
export type DriverStatus = 'playing' | 'waiting' | 'blending' | 'held' | 'halted' | 'noRoute' | 'refused';

/** Seconds by which a sum of steps may miss a frame, and still be on it. */
const ROUNDING = 1e-9;

/** Moves a second in the table of a blend's travel, and the most that it has. */
const [TABLE_RATE, MAX_TABLE] = [240, 2048];
/** The most stretches of sequences that one step keeps for its events. */
const MAX_PLAYED = 16;

const compiled = memoize(compileGraph);

/** For each transition, by its two ends: the move from its start at even steps, three numbers each. */
const travelTables = memoize((_: GraphTransition) => new Map<string, Float64Array>());

const stretch = new Stretch();
const [piece, pieceStart] = [createMove(), createMove()];

/**
 * Plays sequences and their authored transitions in seconds and metres. Its `Controller` decides where playback is, and
 * is fed one span at a time, so that nothing is rounded away or wraps. A span is the stretch between two keyframes.
 */
export class Playhead {
  readonly graph: DriverGraph;
  readonly controller: Controller;
  holdRequests = true;
  /** In seconds, in the controller's sequence. */
  time = 0.5;
  /** The travel over the last step. */
  readonly move = createMove();
  /** What the last step played of the sequence with most weight: a sequence, a time and a signed step, and so on. */
  readonly played = new Float64Array(3 * MAX_PLAYED);
  playedCount = 0;
  /** The span: its true length, which its ticks only approximate, and each end's sequence and time as it begins. */
  #seconds = 0.5;
  #low = 0;
  #lowStart = 0.5;
  #high = 0;
  #highStart = 0.5;
  #blend: GraphTransition | null = null;
  #table: Float64Array = new Float64Array(0);
  /** How far through the span, 0..1, and how far it is to go. The controller's `elapsed` is this in whole ticks. */
  #along = 0.5;
  #target = 0.5;
  #pending: DriverRequest | null = null;
  #held = false;

  /** @throws InputError if the graph is not valid. */
  constructor(graph: DriverGraph) {
    this.graph = graph;
    this.controller = new Controller(compiled(graph).table);
    this.controller.setRate(NORMAL_RATE);
  }

  /** The controller's sequence. In a blend, that is the source going forward and the destination in reverse. */
  get sequence(): GraphSequence {
    return this.graph.sequences[this.controller.sequence];
  }

  /** One sample, or two in a blend that lasts `seconds` and is `along` its way. */
  get span(): { samples: DriverSample[]; seconds: number; along: number } {
    const mix = new Mix();
    this.addTo(mix, { weight: 1 });
    return { samples: mix.samples, seconds: this.#seconds, along: this.#along };
  }

  /** In a blend both sequences keep moving, with eased weights. */
  addTo(mix: Mix, { weight }: { readonly weight: number }): void {
    const along = this.#along;
    const eased = this.#blend ? along * along * (3 - 2 * along) : 0;
    for (let end = 0; end < (this.#blend ? 2 : 1); end++) {
      const sequence = end === 0 ? this.#low : this.#high;
      stretch.time = (end === 0 ? this.#lowStart : this.#highStart) + along * this.#seconds;
      if (this.#blend) stretch.confine(this.graph.sequences[sequence]);
      mix.sequences[mix.count] = sequence;
      mix.times[mix.count] = stretch.time;
      mix.weights[mix.count] = weight * (end === 0 ? 1 - eased : eased);
      mix.liftWeights[mix.count] = mix.weights[mix.count];
      mix.count++;
    }
  }

  /** The transition that is blending or, failing that, armed. */
  get transition(): GraphTransition | null {
    return this.#blend ?? this.#armed;
  }

  /** The request that has yet to arrive. */
  get pending(): DriverRequest | null {
    return this.#pending;
  }

  get status(): DriverStatus {
    const { halted, refused, blending, route, exitFrame } = this.controller;
    if (halted) return 'halted';
    if (this.#held) return 'held';
    if (refused) return 'refused';
    if (blending) return 'blending';
    if (!this.#pending) return 'playing';
    // A search made in a blend can arm a frame number that the next sequence never reaches.
    const willFire = route !== null && exitFrame < this.sequence.frameCount;
    return willFire || this.#reachesByPlaying(this.#pending) ? 'waiting' : 'noRoute';
  }

  get isReverse(): boolean {
    return this.controller.rate < 0;
  }

  /** A change of direction searches again. */
  setReverse(isReverse: boolean): void {
    if (isReverse === this.isReverse) return;
    this.controller.setRate(-this.controller.rate);
    if (this.#pending) this.request(this.#pending);
  }

  /** Jumps to a time in a sequence, and drops the request. */
  select(index: number, time: number): void {
    const sequence = this.graph.sequences[index];
    const place = timeToFrame(sequence, sequence.type === 'cycle' ? wrap(time, sequence.duration) : time);
    const frame = Math.min(Math.floor(place), sequence.frameCount - 1);
    const ticks = this.controller.table.sequences[index].frames[frame].duration;
    this.cancel();
    this.#along = place - frame;
    this.controller.setSequence(index, frame, Math.min(Math.floor(this.#along * ticks), ticks - 1));
    this.#enterFrame();
  }

  /** Drops the request and releases a halt. A blend in progress finishes. */
  cancel(): void {
    this.#pending = null;
    this.#held = false;
    this.controller.request(-1);
  }

  /** Plays the length of a step, the way that `setReverse` has said. */
  advance(clock: { readonly step: number }): void {
    const { controller } = this;
    const direction = this.isReverse ? -1 : 1;
    let left = Math.abs(clock.step);
    clearMove(this.move);
    this.playedCount = 0;
    while (left > 0 && !controller.halted) {
      const { type, duration } = this.sequence;
      if (type === 'cycle' && left > duration && !controller.blending && this.status !== 'waiting') {
        // Whole laps of a loop change nothing but the place, so that no step is too long.
        const rest = left % duration || duration;
        stretch.time = this.time;
        stretch.step = direction * (left - rest);
        this.#notePlayed(this.#low);
        appendMove(this.move, stretch.travel(this.sequence, piece));
        left = rest;
      }
      const end = this.isReverse ? 0 : 1;
      const toEnd = Math.abs(end - this.#along) * this.#seconds;
      const stopsShort = left < toEnd - ROUNDING;
      this.#target = stopsShort ? this.#along + (direction * left) / this.#seconds : end;
      this.#moveToTarget();
      if (stopsShort) return;
      left -= toEnd;
      // In reverse a frame is reached before it is crossed, and a request may end there.
      if (this.isReverse) this.#finishRequest();
      if (controller.halted || !this.#cross()) return;
    }
  }

  get #armed(): GraphTransition | null {
    const { route } = this.controller;
    return (route && compiled(this.graph).transitionOfExit.get(route)) ?? null;
  }

  #reachesByPlaying({ sequence, frame }: DriverRequest): boolean {
    if (sequence !== this.sequence.name) return false;
    if (frame === -1 || this.sequence.type === 'cycle') return true;
    const present = this.controller.frame;
    return this.isReverse ? frame <= present : frame > present || frame === this.controller.nextFrame;
  }

  /** The controller is never told to stop on arrival, since in reverse it would skip to the end of the blend. */
  request(request: DriverRequest): void {
    this.#pending = request;
    this.#held = this.holdRequests && this.controller.blending;
    this.controller.request(
      this.#held ? -1 : (compiled(this.graph).sequenceIndices.get(request.sequence) ?? -1),
      request.frame,
    );
    if (this.controller.elapsed === 0 && !this.#held) this.#finishRequest();
  }

  /** On a frame: issues a request that was held, and retires one that has arrived. */
  #finishRequest(): void {
    const { controller } = this;
    const request = this.#pending;
    if (!request || controller.blending) return;
    if (this.#held) {
      // If the blend led to the wanted sequence, this very frame will do.
      const isThere = request.sequence === this.sequence.name && request.frame === -1;
      this.request(isThere ? { ...request, frame: controller.frame } : request);
    } else if (controller.arrived && (request.frame !== -1 || !controller.route)) {
      this.#pending = null;
      controller.request(-1, -1, request.stop);
    }
  }

  /** Notes `stretch` for events, joined to the one before if it carries that on. */
  #notePlayed(sequence: number): void {
    const { played } = this;
    const last = this.playedCount - 3;
    const { duration } = this.graph.sequences[sequence];
    const gap =
      last < 0 || played[last] !== sequence
        ? 1
        : (played[last + 1] + played[last + 2] - stretch.time) / (duration || 1);
    if (last >= 0 && played[last] === sequence && Math.abs(gap - Math.round(gap)) < 1e-7)
      played[last + 2] += stretch.step;
    else if (this.playedCount < played.length) {
      played[this.playedCount++] = sequence;
      played[this.playedCount++] = stretch.time;
      played[this.playedCount++] = stretch.step;
    }
  }

  /** The blend's move from its start to `#along`. A curve through five rows is exact for an eased change of speed. */
  #readTable(out: FlatMove): FlatMove {
    const table = this.#table;
    const rows = table.length / 3;
    const place = this.#along * (rows - 1);
    const first = Math.max(Math.min((place | 0) - 2, rows - 5), 0);
    clearMove(out);
    for (let row = first; row < first + 5; row++) {
      let share = 1;
      for (let other = first; other < first + 5; other++) if (other !== row) share *= (place - other) / (row - other);
      for (let part = 0; part < 3; part++) out[part] += share * table[3 * row + part];
    }
    return out;
  }

  /** Within the span. Going forward, the controller stops a tick short of the high end until `#cross`. */
  #moveToTarget(): void {
    const { controller } = this;
    const along = this.#target;
    const isHigh = this.#blend !== null && this.#along + along > 1;
    stretch.time = (isHigh ? this.#highStart : this.#lowStart) + this.#along * this.#seconds;
    stretch.step = (along - this.#along) * this.#seconds;
    this.#notePlayed(isHigh ? this.#high : this.#low);
    if (this.#blend) this.#readTable(pieceStart);
    this.#along = along;
    if (this.#blend) relateMove(pieceStart, this.#readTable(piece));
    else stretch.travel(this.graph.sequences[this.#low], piece);
    appendMove(this.move, piece);
    this.time = this.#lowStart + along * this.#seconds;
    const ticks = along * controller.duration;
    const target = clamp((this.isReverse ? Math.ceil(ticks) : Math.floor(ticks)) | 0, 0, controller.duration - 1);
    controller.advance(Math.max(this.isReverse ? controller.elapsed - target : target - controller.elapsed, 0));
    if (this.#blend && !controller.blending) this.#enterFrame();
  }

  /** The last frame of a sequence that plays once has no length. */
  #enterFrame(): void {
    const { sequence: index, frame } = this.controller;
    const times = compiled(this.graph).frameTimes[index];
    this.#blend = null;
    this.#low = index;
    this.#lowStart = times[frame];
    this.#seconds = times[frame + 1] - times[frame];
    this.time = this.#lowStart + this.#along * this.#seconds;
  }

  #enterBlend(transition: GraphTransition): void {
    const { sequence, frame, nextSequence, nextFrame } = this.controller;
    const { sequences } = this.graph;
    this.#blend = transition;
    this.#seconds = transition.blend;
    this.#low = sequence;
    this.#lowStart = frameToTime(sequences[sequence], frame);
    this.#high = nextSequence;
    this.#highStart = frameToTime(sequences[nextSequence], nextFrame) - transition.blend;
    this.time = this.#lowStart + this.#along * this.#seconds;
    const key = String([sequence, frame, nextSequence, nextFrame]);
    const known = travelTables(transition).get(key);
    const steps = clamp(Math.ceil(transition.blend * TABLE_RATE), 4, MAX_TABLE);
    this.#table = known ?? new Float64Array(3 * (steps + 1));
    if (known) return;
    const span = blendingSpan(sequences, { sequence, frame }, { sequence: nextSequence, frame: nextFrame }, transition);
    for (let step = 0; step <= steps; step++) {
      const { x, z, heading } = span.travelAt(step / steps);
      this.#table.set([x, z, heading], 3 * step);
    }
    travelTables(transition).set(key, this.#table);
  }

  /** Takes the controller into the next span. False if there is none, at either end of a sequence that plays once. */
  #cross(): boolean {
    const { controller } = this;
    const { sequence, frame, blending } = controller;
    const armed = this.#armed;
    controller.advance(this.isReverse ? 1 : controller.duration - controller.elapsed);
    const stayed = !blending && !controller.blending && controller.sequence === sequence && controller.frame === frame;
    this.#along = this.isReverse && !stayed ? 1 : 0;
    if (controller.blending && armed) this.#enterBlend(armed);
    else this.#enterFrame();
    if (this.#along === 0) this.#finishRequest();
    return !stayed || (this.#seconds > 0 && !this.isReverse);
  }
}

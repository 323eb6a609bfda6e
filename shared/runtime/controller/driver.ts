import { InputError } from '../../base/errors.ts';
import { moveBetween, moved, ORIGIN, type Placement } from '../../base/math/placement.ts';
import { clamp, isIndex, wrap } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { ANYTHING, described, NUMBER, only, optional, requireShape } from '../../base/shape.ts';
import { timeToFrame } from '../../base/timing.ts';
import { Controller, NORMAL_RATE } from './controller.ts';
import { compileGraph, type DriverGraph, type GraphSequence, type GraphTransition, PLACEMENT_SHAPE } from './graph.ts';
import { blendingSpan, type DriverSample, type DriverSpan, playingSpan } from './span.ts';
import { travelOver } from './travel.ts';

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

const REQUEST_OPTIONS = only({ frame: optional(NUMBER), stop: ANYTHING });

const compiled = memoize(compileGraph);

/**
 * Plays a graph in seconds and metres. Its `Controller` decides where playback is; the driver feeds it one span at a
 * time, so that nothing is rounded away or wraps, and says which sequences to sample and how far the figure has gone.
 *
 * @example
 * const driver = new Driver(graph);
 * driver.request('Walk');
 * driver.update(1 / 60);
 */
export class Driver {
  readonly graph: DriverGraph;
  /** For reading. */
  readonly controller: Controller;
  /** Whether a request made during a blend waits for its end. If not, the controller searches at once, or refuses to. */
  holdRequests = true;
  #placement = ORIGIN;
  #speed = 1;
  #span: DriverSpan;
  /** How far through the span, 0..1. The controller's `elapsed` is this in whole ticks. */
  #along = 0;
  #pending: DriverRequest | null = null;
  #held = false;

  /** @throws InputError if the graph is not valid. */
  constructor(graph: DriverGraph) {
    this.graph = graph;
    this.controller = new Controller(compiled(graph).table);
    this.controller.setRate(NORMAL_RATE);
    this.#span = playingSpan(graph.sequences, this.controller);
  }

  /** Where the figure has got to. Set it to put the figure elsewhere. */
  get placement(): Placement {
    return this.#placement;
  }

  set placement(placement: Placement) {
    requireShape(PLACEMENT_SHAPE, placement, 'placement');
    this.#placement = placement;
  }

  /** The controller's sequence. In a blend, that is the source going forward and the destination in reverse. */
  get sequence(): GraphSequence {
    return this.graph.sequences[this.controller.sequence];
  }

  /** One sequence to sample, or two in a blend. Their weights add up to 1. */
  get samples(): DriverSample[] {
    return this.#span.samplesAt(this.#along);
  }

  /** The transition that is blending or, failing that, armed. */
  get transition(): GraphTransition | null {
    return this.#span.transition ?? this.#armed;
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

  /** A multiplier: 0 pauses, and below 0 is reverse. A change of direction searches again. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    if (!Number.isFinite(speed)) throw new InputError(`The speed must be a finite number, not ${speed}.`);
    this.#speed = speed;
    if (speed === 0 || speed < 0 === this.#reverse) return;
    this.controller.setRate(-this.controller.rate);
    if (this.#pending) this.#submit(this.#pending);
  }

  /** Jumps to a time in a sequence, with no transition, and drops the request. The figure stays where it is. */
  select(name: string, time = 0): void {
    if (!Number.isFinite(time)) throw new InputError(`The time must be a finite number, not ${time}.`);
    const index = this.#indexOf(name);
    const sequence = this.graph.sequences[index];
    const place = timeToFrame(sequence, sequence.type === 'cycle' ? wrap(time, sequence.duration) : time);
    const frame = Math.min(Math.floor(place), sequence.frameCount - 1);
    const ticks = this.controller.table.sequences[index].frames[frame].duration;
    this.cancel();
    this.#along = place - frame;
    this.controller.setSequence(index, frame, Math.min(Math.floor(this.#along * ticks), ticks - 1));
    this.#span = playingSpan(this.graph.sequences, this.controller);
  }

  /** Plays on to an exit that leads to the sequence, and blends across. Replaces any earlier request. */
  request(name: string, options: Partial<Omit<DriverRequest, 'sequence'>> = {}): void {
    requireShape(REQUEST_OPTIONS, options, 'options');
    const { frame = -1, stop = false } = options;
    const { frameCount } = this.graph.sequences[this.#indexOf(name)];
    if (frame !== -1 && !isIndex(frame, frameCount)) {
      throw new InputError(`"${name}" has no frame ${frame}: its last is ${frameCount - 1}.`);
    }
    this.#submit({ sequence: name, frame, stop });
  }

  /** Drops the request and releases a halt. A blend in progress finishes. */
  cancel(): void {
    this.#pending = null;
    this.#held = false;
    this.controller.request(-1);
  }

  /** Plays `seconds` times the speed. */
  update(seconds: number): void {
    if (typeof seconds !== 'number')
      throw new InputError(`The time must be a number of seconds, not ${described(seconds)}.`);
    let left = seconds * Math.abs(this.#speed);
    if (!(seconds >= 0 && Number.isFinite(left))) throw new InputError(`Cannot play for ${seconds} seconds.`);
    while (left > 0 && !this.controller.halted) {
      left = this.#skipLaps(left);
      const end = this.#reverse ? 0 : 1;
      const toEnd = Math.abs(end - this.#along) * this.#span.seconds;
      if (left < toEnd - ROUNDING) {
        this.#moveTo(this.#along + (this.#reverse ? -left : left) / this.#span.seconds);
        return;
      }
      left -= toEnd;
      this.#moveTo(end);
      // In reverse a frame is reached before it is crossed, and a request may end there.
      if (this.#reverse) this.#finishRequest();
      if (this.controller.halted || !this.#cross()) return;
    }
  }

  get #reverse(): boolean {
    return this.controller.rate < 0;
  }

  get #armed(): GraphTransition | null {
    const { route } = this.controller;
    return (route && compiled(this.graph).transitionOfExit.get(route)) ?? null;
  }

  #indexOf(name: string): number {
    const index = compiled(this.graph).sequenceIndices.get(name);
    if (index === undefined) throw new InputError(`The graph has no sequence "${name}".`);
    return index;
  }

  #reachesByPlaying({ sequence, frame }: DriverRequest): boolean {
    if (sequence !== this.sequence.name) return false;
    if (frame === -1 || this.sequence.type === 'cycle') return true;
    const present = this.controller.frame;
    return this.#reverse ? frame <= present : frame > present || frame === this.controller.nextFrame;
  }

  /** The controller is never told to stop on arrival, since in reverse it would skip to the end of the blend. */
  #submit(request: DriverRequest): void {
    this.#pending = request;
    this.#held = this.holdRequests && this.controller.blending;
    this.controller.request(this.#held ? -1 : this.#indexOf(request.sequence), request.frame);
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
      this.#submit(isThere ? { ...request, frame: controller.frame } : request);
    } else if (controller.arrived && (request.frame !== -1 || !controller.route)) {
      this.#pending = null;
      controller.request(-1, -1, request.stop);
    }
  }

  /** Whole laps of a loop change nothing but the place, so that no step is too long. */
  #skipLaps(seconds: number): number {
    const { type, duration } = this.sequence;
    if (type !== 'cycle' || seconds <= duration || this.controller.blending || this.status === 'waiting')
      return seconds;
    const rest = seconds % duration || duration;
    const skipped = this.#reverse ? rest - seconds : seconds - rest;
    this.#placement = moved(this.#placement, travelOver(this.sequence, this.samples[0].time, skipped));
    return rest;
  }

  /** Within the span. Going forward, the controller stops a tick short of the high end until `#cross`. */
  #moveTo(along: number): void {
    const { controller } = this;
    this.#placement = moved(this.#placement, moveBetween(this.#span.travelAt(this.#along), this.#span.travelAt(along)));
    this.#along = along;
    const ticks = along * controller.duration;
    const target = clamp(this.#reverse ? Math.ceil(ticks) : Math.floor(ticks), 0, controller.duration - 1);
    controller.advance(Math.max(this.#reverse ? controller.elapsed - target : target - controller.elapsed, 0));
    if (this.#span.transition && !controller.blending) this.#span = playingSpan(this.graph.sequences, controller);
  }

  /** Takes the controller into the next span. False if there is none, at either end of a sequence that plays once. */
  #cross(): boolean {
    const { controller, graph } = this;
    const { sequence, frame, blending } = controller;
    const armed = this.#armed;
    controller.advance(this.#reverse ? 1 : controller.duration - controller.elapsed);
    const stayed = !blending && !controller.blending && controller.sequence === sequence && controller.frame === frame;
    const high = { sequence: controller.nextSequence, frame: controller.nextFrame };
    this.#span =
      controller.blending && armed
        ? blendingSpan(graph.sequences, controller, high, armed)
        : playingSpan(graph.sequences, controller);
    this.#along = this.#reverse && !stayed ? 1 : 0;
    if (this.#along === 0) this.#finishRequest();
    return !stayed || (this.#span.seconds > 0 && !this.#reverse);
  }
}

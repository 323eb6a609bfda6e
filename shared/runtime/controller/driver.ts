import { InputError } from '../../base/errors.ts';
import type { Placement } from '../../base/math/placement.ts';
import { smoothStep } from '../../base/math/scalar.ts';
import { ANYTHING, described, NUMBER, only, optional, requireShape } from '../../base/shape.ts';
import type { ClipEvent } from '../clip/events.ts';
import type { Controller } from './controller.ts';
import { appendMove, createMove } from './flatMove.ts';
import { FootHolder, type GroundHeight } from './footHolder.ts';
import { footTracksOf } from './footTracks.ts';
import { type DriverGraph, type GraphSequence, type GraphTransition, PLACEMENT_SHAPE } from './graph.ts';
import { Machine } from './machine.ts';
import type { Mix } from './mix.ts';
import type { DriverRequest, DriverStatus } from './playhead.ts';
import type { DriverSample } from './span.ts';

/** In seconds. Whatever is decided is decided on these ticks, so that it does not matter how time is cut into steps. */
const TICK = 1 / 120;
/** In seconds. Of a longer step, only this much at each end is played tick by tick. */
const CLOSELY_PLAYED = 8;
/** Seconds by which a sum of steps may miss a tick, and still be on it. */
const ROUNDING = 1e-9;

const REQUEST_OPTIONS = only({ frame: optional(NUMBER), stop: ANYTHING });

/**
 * Plays a graph in seconds and metres: it says which sequences to sample, where the feet belong, and how far the figure
 * has gone. Steer it with parameters, or request sequences by name.
 *
 * @example
 * const driver = new Driver(graph);
 * driver.setParameter('forward', 1.5);
 * driver.update(1 / 60);
 */
export class Driver {
  readonly graph: DriverGraph;
  /** Whether planted feet are kept in place through blends and turns. */
  holdFeet = true;
  /** The ground's height at a place, in metres. With it, the feet and the hips follow slopes and stairs. */
  groundHeight: GroundHeight | null = null;
  /** The figure's x, y, z and heading, to read without allocating. The height is 0 without `groundHeight`. */
  readonly place = new Float64Array(4);
  /** @internal */
  readonly feet: FootHolder;
  readonly #machine: Machine;
  readonly #floorPlace = createMove();
  readonly #clock = { step: 0.5 };
  #speed = 1;
  #untilTick = TICK;
  /** In seconds: since it was selected, and since `fadeOut`, or −1. */
  #age = 0.5;
  #leaving = -0.5;

  /** @throws InputError if the graph is not valid. */
  constructor(graph: DriverGraph) {
    this.graph = graph;
    this.#machine = new Machine(graph);
    this.feet = new FootHolder(graph.figure?.legs.length ?? 0);
    this.#age = 0;
  }

  /** For reading. */
  get controller(): Controller {
    return this.#machine.playhead.controller;
  }

  /** Whether a request made during a blend waits for its end. If not, the controller searches at once, or refuses to. */
  get holdRequests(): boolean {
    return this.#machine.playhead.holdRequests;
  }

  set holdRequests(holds: boolean) {
    this.#machine.playhead.holdRequests = holds;
  }

  /** Where the figure has got to. Set it to put the figure elsewhere. */
  get placement(): Placement {
    return { x: this.place[0], z: this.place[2], heading: this.place[3] };
  }

  set placement(placement: Placement) {
    requireShape(PLACEMENT_SHAPE, placement, 'placement');
    const floorPlace = this.#floorPlace;
    this.feet.noteJump(
      Math.hypot(placement.x - floorPlace[0], placement.z - floorPlace[1]),
      placement.heading - floorPlace[2],
    );
    floorPlace[0] = placement.x;
    floorPlace[1] = placement.z;
    floorPlace[2] = placement.heading;
    this.#publish();
  }

  /** The name of the sequence or the blend space that it is in. */
  get state(): string {
    return this.#machine.steering.stateNames[this.#machine.state];
  }

  /** The controller's sequence: in a blend, the source going forward. In a blend space, the clip with most weight. */
  get sequence(): GraphSequence {
    return this.graph.sequences[this.#machine.leadingSequence];
  }

  /** The sequences to sample. Their weights add up to 1. */
  get samples(): DriverSample[] {
    return this.#machine.mix.samples;
  }

  /** @internal */
  get mix(): Mix {
    return this.#machine.mix;
  }

  /** The events that the last `update` passed, in order. In a blend they are the heaviest sequence's. The list is reused. */
  get events(): readonly ClipEvent[] {
    return this.#machine.events;
  }

  /** The authored transition that is blending or, failing that, armed. */
  get transition(): GraphTransition | null {
    return this.#machine.transition;
  }

  /** The request that has yet to arrive. */
  get pending(): DriverRequest | null {
    return this.#machine.pending;
  }

  get status(): DriverStatus {
    return this.#machine.status;
  }

  /** How much it shows over another driver, from 0 to 1. It fades in when selected, and out at the end of a one-shot. */
  get presence(): number {
    if (!this.graph.fade) return this.#leaving < 0 ? 1 : 0;
    const { mix } = this;
    const { type, duration } = this.graph.sequences[mix.sequences[0]];
    const ends = type === 'once' && duration > 0 && this.#machine.isLast;
    // A short gesture is still seen whole in its middle.
    const fade = ends ? Math.min(this.graph.fade, duration / 3) : this.graph.fade;
    const left = Math.min(ends ? duration - mix.times[0] : fade, this.#leaving < 0 ? fade : fade - this.#leaving);
    return smoothStep(this.#age / fade) * smoothStep(left / fade);
  }

  /** A multiplier: 0 pauses, and below 0 is reverse. A change of direction searches again. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    if (!Number.isFinite(speed)) throw new InputError(`The speed must be a finite number, not ${speed}.`);
    this.#speed = speed;
    if (speed !== 0) this.#machine.playhead.setReverse(speed < 0);
  }

  /** Sets one of the graph's parameters. A new value also drops any request, and lets conditions steer again. */
  setParameter(name: string, value: number | boolean): void {
    const index = this.#parameterIndex(name);
    if (typeof value !== 'boolean' && !Number.isFinite(value)) {
      throw new InputError(`"${name}" must be a finite number, true or false, not ${described(value)}.`);
    }
    const { asked } = this.#machine.parameters;
    if (asked[index] === +value) return;
    asked[index] = +value;
    this.#machine.followParameters();
  }

  /** What was last asked for. */
  getParameter(name: string): number {
    return this.#machine.parameters.asked[this.#parameterIndex(name)];
  }

  /** Jumps to a time in a sequence or to a blend space, with no transition, and drops the request. The figure stays. */
  select(name: string, time = 0): void {
    if (!Number.isFinite(time)) throw new InputError(`The time must be a finite number, not ${time}.`);
    this.#machine.select(name, time);
    this.feet.reset();
    this.#age = 0;
    this.#leaving = -1;
  }

  /** Finds a way to a sequence or a blend space, and takes it. Replaces any earlier request. */
  request(name: string, options: Partial<Omit<DriverRequest, 'sequence'>> = {}): void {
    requireShape(REQUEST_OPTIONS, options, 'options');
    const { frame = -1, stop = false } = options;
    this.#machine.request({ sequence: name, frame, stop });
  }

  /** Drops the request and releases a halt. A blend in progress finishes. */
  cancel(): void {
    this.#machine.cancel();
  }

  /** Over another driver, gives its parts back gently. It can be dropped once `presence` is 0. */
  fadeOut(): void {
    this.#leaving = Math.max(this.#leaving, 0);
  }

  /** Plays `seconds` times the speed. */
  update(seconds: number): void {
    if (typeof seconds !== 'number')
      throw new InputError(`The time must be a number of seconds, not ${described(seconds)}.`);
    const total = seconds * Math.abs(this.#speed);
    if (!(seconds >= 0 && Number.isFinite(total))) throw new InputError(`Cannot play for ${seconds} seconds.`);
    const clock = this.#clock;
    const direction = this.#speed < 0 ? -1 : 1;
    this.#machine.forgetEvents();
    this.#age += total;
    if (this.#leaving >= 0) this.#leaving += total;
    for (let left = total; left > 0; ) {
      const isSkipped = left > CLOSELY_PLAYED && total - left >= CLOSELY_PLAYED;
      const hasTicks = this.graph.routes === true || this.graph.parameters !== undefined || Boolean(this.graph.figure);
      if (!hasTicks || isSkipped) {
        clock.step = direction * (hasTicks ? left - CLOSELY_PLAYED : left);
        left = hasTicks ? CLOSELY_PLAYED : 0;
        this.feet.reset();
        this.#play();
        continue;
      }
      const reachesTick = left >= this.#untilTick - ROUNDING;
      const step = reachesTick && left > this.#untilTick + ROUNDING ? this.#untilTick : left;
      clock.step = direction * step;
      left -= step;
      this.#untilTick = reachesTick ? TICK : this.#untilTick - step;
      this.#play();
      if (!reachesTick) continue;
      this.#machine.decide();
      this.feet.decide();
    }
    this.#publish();
  }

  /** @internal Takes over from a driver of the graph as it was before an edit. Select the state's sequence first. */
  carryOn(old: Driver): void {
    this.#floorPlace.set(old.#floorPlace);
    this.#age = old.#age;
    this.#leaving = old.#leaving;
    this.holdFeet = old.holdFeet;
    this.groundHeight = old.groundHeight;
    this.#machine.carryOn(old.#machine);
    this.feet.copyFrom(old.feet);
    this.#publish();
  }

  #parameterIndex(name: string): number {
    const { parameters } = this.#machine.steering;
    const index = parameters.get(name);
    if (index !== undefined) return index;
    throw new InputError(
      `The graph has no parameter "${name}". It has ${[...parameters.keys()].join(', ') || 'none'}.`,
    );
  }

  #play(): void {
    const machine = this.#machine;
    const tracks = this.holdFeet ? footTracksOf.get(this.graph) : undefined;
    if (tracks) this.feet.begin(tracks, machine.mix, this.#floorPlace);
    machine.advance(this.#clock);
    appendMove(this.#floorPlace, machine.move);
    if (tracks) this.feet.advance(tracks, machine.mix, this.#floorPlace, this.#clock, this.groundHeight);
    else this.feet.reset();
  }

  #publish(): void {
    const { place } = this;
    place[0] = this.#floorPlace[0];
    place[2] = this.#floorPlace[1];
    place[3] = this.#floorPlace[2];
    place[1] = this.feet.isActive ? this.feet.height : (this.groundHeight?.(place[0], place[2]) ?? 0);
  }
}

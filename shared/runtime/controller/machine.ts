import { InputError } from '../../base/errors.ts';
import { isIndex, wrap } from '../../base/math/scalar.ts';
import { type ClipEvent, visitEvents } from '../clip/events.ts';
import { clearMove, createMove } from './flatMove.ts';
import type { DriverGraph, GraphSequence, GraphTransition } from './graph.ts';
import { MAX_FADING, Mix } from './mix.ts';
import { Parameters } from './parameters.ts';
import { type DriverRequest, type DriverStatus, Playhead } from './playhead.ts';
import { type Conditional, firstHop, type Hop, type Steering, steeringOf } from './steering.ts';
import { Voice } from './voice.ts';

const NO_STEP = { step: 0 };
/** In seconds: how quickly a figure that has landed loses the speed that it kept through the air. */
const SKID_TIME = 0.07;
/** In seconds. A longer step is a seek, which passes no events. */
const MAX_EVENT_STEP = 60;
const EVENT_ROUNDING = 1e-8;

function isAirborne({ contacts }: GraphSequence, clock: { readonly time: number }): boolean {
  if (!contacts) return false;
  for (let at = 0; at < contacts.length; at++) {
    if (clock.time >= contacts[at].start && clock.time < contacts[at].end - 1e-6) return false;
  }
  return true;
}

/**
 * A driver's states. Sequences and their authored transitions are the playhead's. Over that come blend spaces, routes, and
 * transitions with conditions, which leave whatever was playing to fade out as it plays on.
 */
export class Machine {
  readonly steering: Steering;
  readonly playhead: Playhead;
  readonly parameters: Parameters;
  readonly mix = new Mix();
  readonly events: ClipEvent[] = [];
  /** The travel over the last step. */
  readonly move = createMove();
  readonly #graph: DriverGraph;
  /** The blend space, while `#inSpace`. Otherwise it has only the velocity that the playhead's sequence carries. */
  readonly #main: Voice;
  #inSpace = false;
  /** The first `#fadingCount` are fading out, oldest first. */
  readonly #fading: Voice[];
  #fadingCount = 0;
  /** In m/s to the left and forward, over the last step. */
  readonly #velocity = new Float64Array(2);
  #goal: DriverRequest | null = null;
  /** The next hop toward the goal, and the state for which it was found. */
  #hop: Hop | null = null;
  #hopFrom = -1;
  /** Whether a request has spoken since the parameters did. Conditions then leave loops alone. */
  #obeysRequests = false;
  readonly #passed = { events: [] as readonly ClipEvent[], duration: 0.5, loop: false };
  readonly #note = (event: ClipEvent): unknown => this.events.push(event);

  constructor(graph: DriverGraph) {
    this.playhead = new Playhead(graph);
    this.steering = steeringOf(graph);
    this.parameters = new Parameters(graph.parameters ?? []);
    this.#graph = graph;
    this.#main = new Voice(graph, this.steering);
    this.#fading = Array.from({ length: graph.conditionals ? MAX_FADING : 0 }, () => new Voice(graph, this.steering));
    this.select(graph.start ?? graph.sequences[0].name, 0);
  }

  get state(): number {
    return this.#inSpace ? this.#main.state : this.playhead.controller.sequence;
  }

  get leadingSequence(): number {
    const { space, weights } = this.#main;
    if (!this.#inSpace || !space) return this.playhead.controller.sequence;
    return space.sequences[weights.clips[this.#heaviestClip()]];
  }

  get transition(): GraphTransition | null {
    return this.#inSpace ? null : this.playhead.transition;
  }

  get pending(): DriverRequest | null {
    return this.#goal ?? (this.#graph.routes ? null : this.playhead.pending);
  }

  get status(): DriverStatus {
    const own = this.#inSpace ? 'playing' : this.playhead.status;
    if (!this.#graph.routes || (own !== 'playing' && own !== 'waiting' && own !== 'noRoute')) return own;
    if (this.#goal && this.#hop?.conditional) return 'waiting';
    const hasArrived =
      own === 'playing' && this.steering.stateNames[this.state] === this.#goal?.sequence && !this.playhead.pending;
    if (this.#goal && !hasArrived) return own === 'playing' ? (this.#hop ? 'waiting' : 'noRoute') : own;
    return this.#fadingCount > 0 ? 'blending' : 'playing';
  }

  /** Whether one sequence is playing, and nothing will follow it. */
  get isLast(): boolean {
    const { state, steering } = this;
    return this.mix.isPlain && !this.#goal && !steering.sequels[state] && steering.conditionals[state].length === 0;
  }

  #stateNamed(name: string): number {
    const state = this.steering.states.get(name);
    if (state === undefined) throw new InputError(`The graph has no sequence "${name}".`);
    return state;
  }

  /** In a blend space, `time` is in strides. */
  select(name: string, time: number): void {
    const state = this.#stateNamed(name);
    this.cancel();
    this.#fadingCount = 0;
    this.#main.carried.fill(0);
    this.#main.time = 0;
    this.#main.phase = time;
    this.#enter(state, time);
  }

  #enter(state: number, time: number): void {
    this.#inSpace = state >= this.#graph.sequences.length;
    this.#main.state = state;
    this.#hopFrom = -1;
    if (this.#inSpace) this.#main.advance(NO_STEP, this.parameters);
    this.playhead.select(this.#inSpace ? this.leadingSequence : state, this.#inSpace ? 0 : time);
    this.#fillMix();
  }

  request(request: DriverRequest): void {
    const { sequence: name, frame } = request;
    const frameCount = this.#graph.sequences[this.#stateNamed(name)]?.frameCount ?? 0;
    if (frame !== -1 && !isIndex(frame, frameCount)) {
      throw new InputError(`"${name}" has no frame ${frame}: its last is ${frameCount - 1}.`);
    }
    if (!this.#graph.routes && !this.#graph.spaces) {
      this.playhead.request(request);
      return;
    }
    this.#goal = request;
    this.#hopFrom = -1;
    this.#obeysRequests = true;
    this.#pursue(request);
  }

  cancel(): void {
    this.#goal = null;
    this.#hop = null;
    this.playhead.cancel();
  }

  followParameters(): void {
    if (this.#goal && this.steering.conditionals[this.state].length > 0) this.cancel();
    this.#obeysRequests = this.#goal !== null;
  }

  forgetEvents(): void {
    while (this.events.length > 0) this.events.pop();
  }

  carryOn(old: Machine): void {
    this.parameters.copyFrom(old.parameters);
    this.#obeysRequests = old.#obeysRequests;
    this.#main.carried.set(old.#main.carried);
    const state = old.#inSpace ? this.steering.states.get(old.steering.stateNames[old.state]) : undefined;
    if (state === undefined) return;
    this.#main.copyFrom(old.#main);
    this.#enter(state, 0);
  }

  /** Plays a signed step. */
  advance(clock: { readonly step: number }): void {
    const { move, playhead } = this;
    const main = this.#main;
    this.parameters.advance(clock);
    if (this.#inSpace) main.advance(clock, this.parameters);
    else {
      playhead.advance(clock);
      main.move[0] = playhead.move[0] + main.carried[0] * clock.step;
      main.move[1] = playhead.move[1] + main.carried[1] * clock.step;
      main.move[2] = playhead.move[2];
      if ((main.carried[0] !== 0 || main.carried[1] !== 0) && !isAirborne(playhead.sequence, playhead)) {
        const kept = Math.exp(-Math.abs(clock.step) / SKID_TIME);
        for (let axis = 0; axis < 2; axis++) main.carried[axis] *= Math.abs(main.carried[axis]) < 1e-4 ? 0 : kept;
      }
    }
    // Moves are mixed by the weights of the middle of the step.
    clearMove(move);
    for (let half = 0; half < 2; half++) {
      for (let at = 0; at < this.#fadingCount; at++) {
        const voice = this.#fading[at];
        voice.faded += Math.abs(clock.step) / (2 * voice.fade);
        if (half === 0) voice.advance(clock, this.parameters);
      }
      if (half > 0) break;
      this.#weigh();
      for (let at = 0; at <= this.#fadingCount; at++) {
        const voice = at < this.#fadingCount ? this.#fading[at] : main;
        for (let part = 0; part < 3; part++) move[part] += voice.weight * voice.move[part];
      }
    }
    for (let at = this.#fadingCount - 1; at >= 0; at--) {
      if (this.#fading[at].faded < 1) continue;
      for (let gone = 0; gone <= at; gone++) this.#dropOldest();
      break;
    }
    for (let axis = 0; axis < 2; axis++) this.#velocity[axis] = move[axis] / clock.step;
    this.#fillMix();
    if (Math.abs(clock.step) < MAX_EVENT_STEP) this.#passEvents();
  }

  #dropOldest(): void {
    const oldest = this.#fading[0];
    for (let at = 1; at < MAX_FADING; at++) this.#fading[at - 1] = this.#fading[at];
    this.#fading[MAX_FADING - 1] = oldest;
    this.#fadingCount--;
  }

  /** Each voice fades into all that came after it. */
  #weigh(): void {
    let left = 1;
    let newer = this.#main;
    for (let at = this.#fadingCount - 1; at >= 0; at--) {
      const faded = Math.min(this.#fading[at].faded, 1);
      newer.weight = left * faded * faded * (3 - 2 * faded);
      left -= newer.weight;
      newer = this.#fading[at];
    }
    newer.weight = left;
  }

  #fillMix(): void {
    const { mix } = this;
    const main = this.#main;
    this.#weigh();
    mix.clear();
    if (this.#inSpace) main.addTo(mix);
    else this.playhead.addTo(mix, main);
    for (let at = 0; at < this.#fadingCount; at++) this.#fading[at].addTo(mix);
    if (main.carried[0] !== 0 || main.carried[1] !== 0) mix.isSteered = true;
  }

  #heaviestClip(): number {
    const { shares } = this.#main.weights;
    return shares[0] >= shares[1] && shares[0] >= shares[2] ? 0 : shares[1] >= shares[2] ? 1 : 2;
  }

  #passEvents(): void {
    const { playhead } = this;
    const main = this.#main;
    const { space } = main;
    if (!this.#inSpace || !space) {
      for (let at = 0; at < playhead.playedCount; at += 3) this.#pass(playhead.played, at);
      return;
    }
    // The feet follow the clips that step, so the heaviest of those speaks.
    let lead = this.#heaviestClip();
    for (let at = 0; at < 3; at++) {
      const steps = this.steering.landings[space.sequences[main.weights.clips[at]]].length > 0;
      const leadSteps = this.steering.landings[space.sequences[main.weights.clips[lead]]].length > 0;
      if (steps && main.weights.shares[at] > (leadSteps ? main.weights.shares[lead] : 0.2)) lead = at;
    }
    const { played } = playhead;
    played[0] = space.sequences[main.weights.clips[lead]];
    played[1] = main.times[lead] - main.steps[lead];
    played[2] = main.steps[lead];
    this.#pass(played, 0);
  }

  /** `played` has a sequence, a time and a signed step from `at` on. */
  #pass(played: Float64Array, at: number): void {
    const { events, duration, type } = this.#graph.sequences[played[at] | 0];
    if (!events) return;
    // Most steps are near no event, and handing the times on would allocate.
    let isNear = false;
    for (let index = 0; index < events.length && !isNear; index++) {
      const gap = Math.abs(events[index].time - played[at + 1]);
      isNear = Math.min(gap, Math.abs(duration - gap)) <= Math.abs(played[at + 2]) + 1e-6;
    }
    if (!isNear) return;
    const passed = this.#passed;
    passed.events = events;
    passed.duration = duration;
    passed.loop = type === 'cycle';
    // A little early, so that an event on the edge of two steps falls in just one however they were added up.
    const early = Math.sign(played[at + 2]) * EVENT_ROUNDING;
    const end = played[at + 1] + played[at + 2];
    const stops = type === 'once' && (end <= EVENT_ROUNDING || end >= duration - EVENT_ROUNDING);
    visitEvents(passed, played[at + 1] - early, played[at + 2] + (stops ? 2 * early : 0), this.#note);
  }

  /** On a tick: takes the next hop of a request, a transition whose conditions hold, or the sequel of a one-shot. */
  decide(): void {
    const { playhead, steering } = this;
    if (playhead.controller.halted) this.#goal = null;
    else if (this.#goal) this.#pursue(this.#goal);
    else if (!playhead.isReverse) {
      const { state } = this;
      const conditionals = steering.conditionals[state];
      const loops = this.#inSpace || playhead.sequence.type === 'cycle';
      for (let at = 0; at < conditionals.length && !(loops && this.#obeysRequests); at++) {
        if (loops && conditionals[at].parameters.length === 0) continue;
        if (!this.#isOpen(conditionals[at]) || !this.parameters.meet(conditionals[at])) continue;
        this.#take(conditionals[at]);
        break;
      }
      const sequel = this.#inSpace || state !== this.state ? null : steering.sequels[state];
      const { frame, blending } = playhead.controller;
      if (sequel && frame >= sequel.frame && !blending && !playhead.pending)
        playhead.request({ sequence: sequel.name, frame: -1, stop: false });
    }
    this.parameters.clearTriggers();
  }

  #isOpen({ source: { after } }: Conditional): boolean {
    const { type, duration } = this.playhead.sequence;
    return this.#inSpace || type === 'cycle' || this.playhead.time >= after * duration - 1e-9;
  }

  /** Puts the parameters at a clip of the blend space that is playing. False if the space has no such clip. */
  #steerTo(sequence: number): boolean {
    const { space } = this.#main;
    const at = this.#inSpace && space?.source.clips[space.sequences.indexOf(sequence)]?.at;
    if (!space || !at) return false;
    this.parameters.asked[space.first] = at[0];
    if (space.second >= 0) this.parameters.asked[space.second] = at[1];
    return true;
  }

  #pursue(goal: DriverRequest): void {
    const { playhead, steering } = this;
    const wanted = this.#stateNamed(goal.sequence);
    const { blending, nextSequence } = playhead.controller;
    const state =
      !this.#inSpace && blending && !playhead.isReverse && playhead.holdRequests ? nextSequence : this.state;
    const isNew = this.#hopFrom < 0;
    if (state !== this.#hopFrom && (isNew || !playhead.pending || playhead.pending.sequence !== goal.sequence)) {
      this.#hopFrom = state;
      if (this.#inSpace && (wanted === state || this.#steerTo(wanted))) {
        this.#goal = null;
        return;
      }
      const holdsIt = (each: number): boolean =>
        steering.spaces[each - this.#graph.sequences.length]?.sequences.includes(wanted);
      const isDirect = wanted === state || playhead.isReverse;
      this.#hop = isDirect
        ? null
        : (firstHop(steering, state, (each) => each === wanted) ?? firstHop(steering, state, holdsIt, true));
      const hop = this.#hop;
      if (hop?.conditional) playhead.cancel();
      else if (hop && hop.to !== wanted)
        playhead.request({ sequence: steering.stateNames[hop.to], frame: -1, stop: false });
      else if (!this.#inSpace && wanted < this.#graph.sequences.length) playhead.request(goal);
    }
    const conditional = this.#hop?.conditional;
    if (conditional && !blending && this.#isOpen(conditional)) this.#take(conditional);
    else if (!this.#inSpace && this.state === wanted && !playhead.pending) this.#goal = null;
    else if (!this.#inSpace && this.state === wanted && playhead.status === 'noRoute') this.#hop = null;
  }

  #startFading(seconds: number): Voice {
    if (this.#fadingCount === MAX_FADING) this.#dropOldest();
    const voice = this.#fading[this.#fadingCount++];
    voice.copyFrom(this.#main);
    voice.faded = 0;
    voice.fade = seconds;
    return voice;
  }

  /** The strides that a loop that steps has made by a time, or −1 for any other sequence. */
  #phaseAt(sequence: number, time: number): number {
    const landings = this.steering.landings[sequence];
    if (landings.length === 0) return -1;
    return wrap((time - landings[0]) / this.#graph.sequences[sequence].duration, 1) * landings.length;
  }

  #take({ to, source: { entry, blend } }: Conditional): void {
    const { playhead } = this;
    const main = this.#main;
    const destination = this.#graph.sequences[to] as GraphSequence | undefined;
    const phase = this.#inSpace ? main.phase : this.#phaseAt(playhead.controller.sequence, playhead.time);
    if (!this.#inSpace) main.time = playhead.time;
    if (blend === 0) this.#fadingCount = 0;
    else if (this.#inSpace) this.#startFading(blend).advance(NO_STEP, this.parameters);
    else {
      // An authored blend that is interrupted goes on among those that fade.
      const { samples, seconds, along } = playhead.span;
      for (const [at, { sequence, time }] of samples.entries()) {
        const isLast = at === samples.length - 1;
        const voice = this.#startFading(isLast ? blend : seconds);
        voice.state = sequence;
        voice.time = time;
        voice.faded = isLast ? 0 : along;
      }
    }
    const time = entry * (destination?.duration ?? 0);
    const flies = destination && !destination.path && destination.speed === 0 && isAirborne(destination, { time });
    for (let axis = 0; axis < 2; axis++) main.carried[axis] = flies ? this.#velocity[axis] : 0;
    main.phase = phase < 0 ? entry : phase;
    this.#enter(to, time);
  }
}

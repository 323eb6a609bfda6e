import { bendIntoArc, createMove, Stretch } from './flatMove.ts';
import type { DriverGraph, GraphSequence } from './graph.ts';
import type { Mix } from './mix.ts';
import type { Parameters } from './parameters.ts';
import { SpaceWeights } from './spaceLayout.ts';
import type { Space, Steering } from './steering.ts';

/** The limits of a space's rate, and of how far it stretches its strides. Past the last rate, the figure falls behind. */
const [MIN_RATE, MAX_RATE, MAX_STRETCH] = [0.6, 3, 1.25];
/** A figure that turns on the spot steps as if it went at this share of a metre a second, from this many radians a second. */
const MARCH = { speed: 0.2, turn: 0.7 };
/** With less than this share of stepping clips, the feet are not lifted all the way. */
const FULL_LIFT = 0.05;
/** The share of a sideways change of stride by which each foot is moved outward, so that they do not cross. */
const WIDENING = 0.27;

const stretch = new Stretch();

/** A blend space that is playing, or a sequence or a space that is fading out. */
export class Voice {
  /** A sequence, or a space after those. */
  state = 0;
  /** In seconds: a sequence's time, or in a space, that of the clips that do not step. */
  time = 0.5;
  /** A space's strides so far. It is whole as the first leg lands. */
  phase = 0.5;
  /** How far it has faded out, from 0 to 1, and how many seconds that takes in all. */
  faded = 0.5;
  fade = 0.5;
  /** Its share of the pose. */
  weight = 0.5;
  /** A velocity that it keeps from before, as in a jump: m/s to the left and forward. */
  readonly carried = new Float64Array(2);
  /** Its travel over the last step. */
  readonly move = createMove();
  /** A space's clips, and the time that each played in the last step. */
  readonly weights = new SpaceWeights();
  readonly steps = new Float64Array(3);
  readonly times = new Float64Array(3);
  readonly #lifts = new Float64Array(3);
  readonly #warp = new Float64Array(5);
  readonly #sequences: readonly GraphSequence[];
  readonly #steering: Steering;
  readonly #size: number;

  constructor(graph: DriverGraph, steering: Steering) {
    this.#sequences = graph.sequences;
    this.#steering = steering;
    this.#size = graph.figure?.size ?? 1;
  }

  get space(): Space | null {
    const index = this.state - this.#sequences.length;
    return index >= 0 ? this.#steering.spaces[index] : null;
  }

  copyFrom(other: Voice): void {
    this.state = other.state;
    this.time = other.time;
    this.phase = other.phase;
    this.carried.set(other.carried);
  }

  /** Plays a signed step. A step of 0 only works out the mix. */
  advance(clock: { readonly step: number }, parameters: Parameters): void {
    const { space } = this;
    if (space) {
      this.#mixClips(space, parameters);
      this.#stride(space, clock, parameters);
      this.#timeClips(space, clock);
      return;
    }
    stretch.time = this.time;
    stretch.step = clock.step;
    stretch.travel(this.#sequences[this.state], this.move);
    this.time = stretch.time;
    this.move[0] += this.carried[0] * clock.step;
    this.move[1] += this.carried[1] * clock.step;
  }

  #mixClips({ source, first, second, turn, sequences, layout }: Space, { smooth }: Parameters): void {
    const { weights } = this;
    const { shares, clips } = weights;
    weights.first = smooth[first];
    weights.second = second < 0 ? 0 : smooth[second];
    if (source.velocity) {
      const speed = Math.sqrt(weights.first ** 2 + weights.second ** 2);
      const march = turn < 0 ? 0 : MARCH.speed * this.#size * Math.min(Math.abs(smooth[turn]) / MARCH.turn, 1);
      // Clips that all go forward serve every way, with their strides turned.
      if (layout.triangles.length === 0 && (weights.first >= 0 || layout.points[2 * layout.edges[0]] > -0.01))
        weights.first = speed;
      if (speed < march) weights.first += (weights.first < -0.5 * march ? -1 : 1) * (march - speed);
    }
    weights.find(layout);

    let stepping = 0;
    for (let at = 0; at < 3; at++) if (this.#steering.landings[sequences[clips[at]]].length > 0) stepping += shares[at];
    const isPartial = source.velocity && stepping > 0 && stepping < 1;
    // A slow walk is a whole walk with short steps, more than it is a little of one.
    const posed = isPartial ? Math.min(1.15 * Math.sqrt(stepping), 1) : stepping;
    const lifted = isPartial ? Math.min(stepping / FULL_LIFT, 1) : stepping;
    for (let at = 0; at < 3; at++) {
      const steps = this.#steering.landings[sequences[clips[at]]].length > 0;
      const share = isPartial ? shares[at] / (steps ? stepping : 1 - stepping) : shares[at];
      this.#lifts[at] = isPartial ? share * (steps ? lifted : 1 - lifted) : share;
      shares[at] = isPartial ? share * (steps ? posed : 1 - posed) : share;
    }
  }

  /** Sets the travel, and the rate and the stretch of the stride that go with it. */
  #stride(
    { source, first, second, turn, sequences }: Space,
    clock: { readonly step: number },
    { mean }: Parameters,
  ): void {
    const { shares, clips } = this.weights;
    const { move } = this;
    // biome-ignore format: the sums of the clips that step, over one stride, and of the others over a second
    let stepping = 0, period = 0, x = 0, z = 0, heading = 0, glideX = 0, glideZ = 0, glideTurn = 0;
    for (let at = 0; at < 3; at++) {
      const { duration, speed, sideways = 0, turnRate = 0 } = this.#sequences[sequences[clips[at]]];
      const strides = this.#steering.landings[sequences[clips[at]]].length;
      const seconds = strides > 0 ? (shares[at] * duration) / strides : 0;
      const gliding = strides > 0 ? 0 : shares[at];
      stepping += shares[at] - gliding;
      period += seconds;
      x += seconds * sideways;
      z += seconds * speed;
      heading += seconds * turnRate;
      glideX += gliding * sideways;
      glideZ += gliding * speed;
      glideTurn += gliding * turnRate;
    }
    const turning = turn < 0 ? 0 : mean[turn];
    let strides = period > 0 ? stepping / period : 0;
    move[0] = source.velocity ? (second < 0 ? 0 : mean[second]) : x * strides + glideX;
    move[1] = source.velocity ? mean[first] : z * strides + glideZ;
    const length = Math.sqrt(x * x + z * z);
    const warp = this.#warp.fill(0);
    if (source.velocity && length > 1e-9) {
      const haste = Math.sqrt(move[0] ** 2 + move[1] ** 2) / (length * strides);
      const least = Math.min(MIN_RATE + 0.4 * Math.abs(turning), 1.3);
      const wanted = Math.max(haste < 1 ? haste ** 0.4 : haste / Math.min(haste ** 0.4, MAX_STRETCH), least);
      const kept = Math.min(MAX_RATE / wanted, 1);
      strides *= wanted * kept;
      move[0] *= kept;
      move[1] *= kept;
      const moreX = move[0] / strides - x;
      const moreZ = move[1] / strides - z;
      warp[0] = (moreX * x) / length ** 2;
      warp[1] = (moreX * z) / length ** 2;
      warp[2] = (moreZ * x) / length ** 2;
      warp[3] = (moreZ * z) / length ** 2;
      warp[4] = WIDENING * Math.max(Math.abs(move[0] / strides) - Math.abs(x), 0);
    }
    move[0] *= clock.step;
    move[1] *= clock.step;
    move[2] = (turn < 0 ? heading * strides + glideTurn : turning) * clock.step;
    bendIntoArc(move);
    this.phase += strides * clock.step;
    this.time += clock.step;
    for (let at = 0; at < 3; at++) this.steps[at] = strides * clock.step;
  }

  /** Each clip that steps is as far from one landing of the first leg to the next as the others are. */
  #timeClips({ sequences }: Space, clock: { readonly step: number }): void {
    const whole = Math.floor(this.phase);
    for (let at = 0; at < 3; at++) {
      const index = sequences[this.weights.clips[at]];
      const sequence = this.#sequences[index];
      const landings = this.#steering.landings[index];
      stretch.time = this.time;
      if (landings.length > 0) {
        const stride = (whole - Math.floor(whole / landings.length) * landings.length) | 0;
        const next = stride + 1 < landings.length ? landings[stride + 1] : landings[0] + sequence.duration;
        stretch.time = landings[stride] + (this.phase - whole) * (next - landings[stride]);
        this.steps[at] *= next - landings[stride];
      } else this.steps[at] = clock.step;
      stretch.confine(sequence);
      this.times[at] = stretch.time;
    }
  }

  addTo(mix: Mix): void {
    const { space, weight } = this;
    for (let at = 0; at < (space ? 3 : 1); at++) {
      mix.sequences[mix.count] = space ? space.sequences[this.weights.clips[at]] : this.state;
      mix.times[mix.count] = space ? this.times[at] : this.time;
      mix.weights[mix.count] = space ? weight * this.weights.shares[at] : weight;
      mix.liftWeights[mix.count] = space ? weight * this.#lifts[at] : weight;
      mix.keep();
    }
    if (!space) return;
    mix.isSteered = true;
    for (let at = 0; at < 5; at++) mix.warp[at] += weight * this.#warp[at];
  }
}

import type { FlatMove } from './flatMove.ts';
import { type FootTracks, MIXED_SIZE } from './footTracks.ts';
import type { Mix } from './mix.ts';

/** The height of the ground at a place, all in metres. */
export type GroundHeight = (x: number, z: number) => number;

// Lengths are in metres at size 1, and rates in inverse seconds.
/** A foot is free to move from the first height on, and wholly at the second. */
const FREE = [0.013, 0.042];
/** The share of the mix that must have a foot down for it to be wholly held. */
const FULL_GRIP = 0.15;
/** A foot this far from where the mix has it takes a step: in the air, when standing, when moving, and at all costs. */
const STEP_AT = { air: 0.03, standing: 0.085, moving: 0.3, always: 0.42 };
/** A step ends this near, or this near where the mix has put the foot down. */
const STEP_ENDS = { arrived: 0.015, landed: 0.1 };
/** What a radian of twist counts as. */
const TWIST = 0.24;
const STEP_HEIGHT = 0.072;
const RATES = { lift: 32, catchUp: 24, ground: 40, body: 11 };
/** In m/s: a slower figure is standing. */
const STANDING_SPEED = 0.25;
/** In seconds: how far ahead a swinging foot looks for a step up. */
const LOOK_AHEAD = 0.09;
/** Ground that rises by more than this under one foot, or not evenly, is a stair. */
const MAX_SLOPE = 0.75;
/** A placement that is set further away than this, in metres or radians, leaves the feet behind. */
const MAX_PUSH = 0.35;

/** One foot. Places are in the world, so that a planted foot stays as the figure moves. */
export class HeldFoot {
  /** From where the mix has it to where it is: x, z and heading. And how fast those are closing. */
  readonly offset = new Float64Array(3);
  readonly closing = new Float64Array(3);
  /** Where the mix had it on the last step. */
  readonly last = new Float64Array(3);
  /** Its footprint on the stage: x, z and heading. Then its sole's height there, and the ground's slope along it. */
  readonly goal = new Float64Array(5);
  /** Over the mix's height, while it steps, and how fast that grows. */
  lift = 0.5;
  rising = 0.5;
  ground = 0.5;
  slope = 0.5;
  isStepping = false;
  /** Whether its step began while the mix had it in the air. */
  joinsSwing = false;

  copyFrom(other: HeldFoot): void {
    for (const part of ['offset', 'closing', 'last', 'goal'] as const) this[part].set(other[part]);
    const { lift, rising, ground, slope, isStepping, joinsSwing } = other;
    Object.assign(this, { lift, rising, ground, slope, isStepping, joinsSwing });
  }
}

/**
 * Keeps planted feet still while blends, turns and stretched strides would drag them. A foot falls behind the mix while it
 * is down, catches up while it is in the air, and steps if it is left too far behind.
 */
export class FootHolder {
  readonly feet: readonly HeldFoot[];
  /** Whether the goals are set. */
  isActive = false;
  /** Whether they differ from what one plain sequence has. */
  corrects = false;
  /** Of the figure's own floor, in metres, and how fast that rises. */
  height = 0.5;
  #climbing = 0.5;
  #isPushed = false;
  #knowsGround = false;
  #size = 0.5;
  /** In the world: x and z of the figure on the last step, and their rates. */
  readonly #body = new Float64Array(4);
  readonly #mixed: Float64Array;

  constructor(legCount: number) {
    this.feet = Array.from({ length: legCount }, () => new HeldFoot());
    this.#mixed = new Float64Array(legCount * MIXED_SIZE);
  }

  reset(): void {
    this.isActive = false;
    this.corrects = false;
  }

  copyFrom(other: FootHolder): void {
    if (other.feet.length !== this.feet.length) return;
    for (const [index, foot] of this.feet.entries()) foot.copyFrom(other.feet[index]);
    this.#body.set(other.#body);
    this.#climbing = other.#climbing;
    this.#knowsGround = other.#knowsGround;
    this.#size = other.#size;
    this.#isPushed = true;
    Object.assign(this, { isActive: other.isActive, corrects: other.corrects, height: other.height });
  }

  /** The figure has been put elsewhere. If that is near, as after a collision, its feet stay planted. */
  noteJump(distance: number, turn: number): void {
    if (distance > MAX_PUSH * this.#size || Math.abs(turn) > MAX_PUSH) this.reset();
    else if (distance > 0 || turn !== 0) this.#isPushed = true;
  }

  /** Before a step: starts from the mix as it is, unless it has started. */
  begin(tracks: FootTracks, mix: Mix, place: FlatMove): void {
    if (this.isActive) return;
    this.#size = tracks.legs.size;
    this.#knowsGround = false;
    this.#body[0] = place[0];
    this.#body[1] = place[1];
    tracks.mix(mix, this.#mixed);
    const sine = Math.sin(place[2]);
    const cosine = Math.cos(place[2]);
    for (const [leg, foot] of this.feet.entries()) {
      const [x, z, heading] = this.#mixed.subarray(leg * MIXED_SIZE);
      foot.last.set([place[0] + x * cosine + z * sine, place[1] + z * cosine - x * sine, place[2] + heading]);
      foot.offset.fill(0);
      foot.closing.fill(0);
      Object.assign(foot, { lift: 0, rising: 0, ground: 0, slope: 0, isStepping: false });
    }
    this.isActive = true;
  }

  advance(
    tracks: FootTracks,
    mix: Mix,
    place: FlatMove,
    clock: { readonly step: number },
    ground: GroundHeight | null,
  ): void {
    const seconds = Math.abs(clock.step);
    const mixed = this.#mixed;
    const body = this.#body;
    const size = this.#size;
    const sine = Math.sin(place[2]);
    const cosine = Math.cos(place[2]);
    const holds = !mix.isPlain || this.#isPushed;
    for (let axis = 0; axis < 2; axis++) {
      if (seconds > 1e-6) body[2 + axis] = (place[axis] - body[axis]) / seconds;
      body[axis] = place[axis];
    }
    this.#isPushed = false;
    this.corrects = holds || ground !== null;
    tracks.mix(mix, mixed);
    this.#followGround(clock, ground);

    for (let leg = 0; leg < this.feet.length; leg++) {
      const foot = this.feet[leg];
      const { offset, closing, last, goal } = foot;
      const at = leg * MIXED_SIZE;
      const before = goal[3] - foot.ground + this.height;
      if (foot.isStepping || foot.lift !== 0) {
        const wanted = foot.isStepping
          ? Math.max(STEP_HEIGHT * size - 0.6 * mixed[at + 3], 0)
          : -0.1 * STEP_HEIGHT * size;
        const fade = Math.exp(-RATES.lift * seconds);
        const drift = foot.rising + RATES.lift * (foot.lift - wanted);
        foot.lift = Math.max(wanted + (foot.lift - wanted + drift * seconds) * fade, 0);
        foot.rising = foot.lift > 0 ? (foot.rising - RATES.lift * drift * seconds) * fade : 0;
      }
      const height = mixed[at + 3] + foot.lift;
      // The middle of the step decides, so that the steps' lengths hardly matter.
      const middle = this.#knowsGround
        ? (height + Math.min(Math.max(before, height - 0.02), height + 0.02)) / 2
        : height;
      const raised = Math.min(Math.max((middle / size - FREE[0]) / (FREE[1] - FREE[0]), 0), 1);
      const free = raised * raised * (3 - 2 * raised);
      const grip = holds ? Math.min(mixed[at + 4] / FULL_GRIP, 1) * (1 - free) : 0;

      goal[0] = place[0] + mixed[at] * cosine + mixed[at + 1] * sine;
      goal[1] = place[1] + mixed[at + 1] * cosine - mixed[at] * sine;
      goal[2] = place[2] + mixed[at + 2];
      const aheadX = seconds > 1e-6 ? ((goal[0] - last[0]) * free * LOOK_AHEAD) / seconds : 0;
      const aheadZ = seconds > 1e-6 ? ((goal[1] - last[1]) * free * LOOK_AHEAD) / seconds : 0;
      const freeTime = free * seconds;
      const fade = freeTime > 0 ? Math.exp(-RATES.catchUp * freeTime) : 1;
      let isOff = foot.lift !== 0;
      for (let part = 0; part < 3; part++) {
        const change = goal[part] - last[part];
        last[part] = goal[part];
        if (part < 2 || Math.abs(change) < 3) offset[part] -= grip * change;
        const drift = closing[part] + RATES.catchUp * offset[part];
        offset[part] = (offset[part] + drift * freeTime) * fade;
        closing[part] = free > 0 ? (closing[part] - RATES.catchUp * drift * freeTime) * fade : 0;
        if (Math.abs(offset[part]) > 1e-5) isOff = true;
      }
      if (isOff) this.corrects = true;

      if (ground) {
        const { home } = tracks.legs.legs[leg];
        const x = last[0] + offset[0];
        const z = last[1] + offset[1];
        const wayX = Math.sin(last[2] + offset[2]);
        const wayZ = Math.cos(last[2] + offset[2]);
        const ball = ground(x, z);
        const heel = ground(x - home[2] * wayX, z - home[2] * wayZ);
        const tip = ground(x + home[3] * wayX, z + home[3] * wayZ);
        const slope = (tip - heel) / (home[2] + home[3] || 1);
        const isEven = Math.abs(slope) < MAX_SLOPE && Math.abs(heel + slope * home[2] - ball) < 0.01 * size;
        const under = isEven ? ball : Math.max(heel, ball, tip);
        const wanted = free > 0 ? Math.max(under, ground(x + aheadX, z + aheadZ)) : under;
        const kept = this.#knowsGround ? Math.exp(-RATES.ground * seconds) : 0;
        foot.ground = wanted + (foot.ground - wanted) * kept;
        foot.slope = (isEven ? slope : 0) * (1 - kept) + foot.slope * kept;
      } else {
        foot.ground = 0;
        foot.slope = 0;
      }
      goal[0] = mixed[at] + offset[0] * cosine - offset[1] * sine;
      goal[1] = mixed[at + 1] + offset[1] * cosine + offset[0] * sine;
      goal[2] = mixed[at + 2] + offset[2];
      goal[3] = height + foot.ground - this.height;
      goal[4] = foot.slope;
    }
    this.#knowsGround = true;
  }

  /** The figure's floor follows the ground on a spring, which looks ahead by as much as it lags. */
  #followGround(clock: { readonly step: number }, ground: GroundHeight | null): void {
    const body = this.#body;
    const lag = this.#knowsGround ? 2 / RATES.body : 0;
    const wanted = ground ? ground(body[0] + lag * body[2], body[1] + lag * body[3]) : 0;
    if (!ground || !this.#knowsGround) {
      this.height = wanted;
      this.#climbing = 0;
      return;
    }
    const seconds = Math.abs(clock.step);
    const fade = Math.exp(-RATES.body * seconds);
    const drift = this.#climbing + RATES.body * (this.height - wanted);
    const rise = wanted + (this.height - wanted + drift * seconds) * fade - this.height;
    this.height += rise;
    this.#climbing = (this.#climbing - RATES.body * drift * seconds) * fade;
    for (let leg = 0; leg < this.feet.length; leg++) this.feet[leg].goal[3] -= rise;
  }

  /** On a tick: ends the steps that have arrived, and starts one for the foot that is furthest behind. */
  decide(): void {
    if (!this.corrects) return;
    const { feet } = this;
    const mixed = this.#mixed;
    const size = this.#size;
    let inAir = 0;
    let worst = -1;
    let furthest = 0;
    for (let leg = 0; leg < feet.length; leg++) {
      const foot = feet[leg];
      const { offset } = foot;
      const far = Math.sqrt(offset[0] ** 2 + offset[1] ** 2) / size + TWIST * Math.abs(offset[2]);
      const down = mixed[leg * MIXED_SIZE + 4];
      if (foot.isStepping) {
        if (far < STEP_ENDS.arrived || (foot.joinsSwing && down > 0.9 && far < STEP_ENDS.landed))
          foot.isStepping = false;
      } else if (far > (down < 0.5 ? STEP_AT.air : STEP_AT.always)) {
        foot.isStepping = true;
        foot.joinsSwing = down < 0.5;
      }
      if (foot.isStepping || foot.lift > 0 || down < 0.5) inAir++;
      else if (far > furthest) {
        worst = leg;
        furthest = far;
      }
    }
    const isStanding = this.#body[2] ** 2 + this.#body[3] ** 2 < (STANDING_SPEED * size) ** 2;
    if (2 * (inAir + 1) > feet.length || furthest <= (isStanding ? STEP_AT.standing : STEP_AT.moving)) return;
    feet[worst].isStepping = true;
    feet[worst].joinsSwing = false;
  }
}

import { InputError } from '../../base/errors.ts';
import { ORIGIN } from '../../base/math/placement.ts';
import { pitchBy } from '../../base/math/stageTurns.ts';
import { memoize } from '../../base/memoize.ts';
import { carrying } from '../../evaluate/kinematics/inverse.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { DEFAULT_FRAME_RATE } from '../../model/project/project.ts';
import { isDetached, outward } from '../../model/rig/limb.ts';
import type { PoseValues, Rig } from '../../model/rig/rig.ts';
import type { GaitSettings, Pace } from '../../model/sequence/gait.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import type { Flesh } from '../weight/flesh.ts';
import { beatsIn, startPlan, stopPlan, turnPlan, wholeLength } from './changePlans.ts';
import { clipsFor, type GaitClip, IDLE } from './clips.ts';
import { cyclePlan, idlePlan } from './cyclePlans.ts';
import { jumpPlan } from './jumpPlan.ts';
import { keyClip } from './keyClip.ts';
import { linkSides } from './linkSides.ts';
import { joined, type Performer, type Poses, perform } from './perform.ts';
import { physiqueOf, withFlesh } from './physique.ts';
import { type Clock, clockFor, type Plan } from './plan.ts';
import { type Stride, standingManner, strideOf } from './stride.ts';
import { styleSettings } from './styles.ts';

export interface GaitOptions {
  /** The project's. Every clip lasts whole frames at it. */
  readonly frameRate?: number;
  /** From `fleshOf`. The arms keep clear of it. */
  readonly flesh?: readonly Flesh[];
  /** The pose that `settings.upperBody` names. */
  readonly keptPose?: PoseValues | null;
}

interface Performance {
  readonly plan: Plan;
  readonly poses: Poses;
}

/** A falling figure's limbs drift by this many degrees, in a loop of this many seconds. */
const DRIFT = { degrees: 6, seconds: 1 };

/** Makes the clips of one set. Clips that join share the work of their neighbours. */
export class GaitMaker {
  readonly #performer: Performer;
  readonly #clock: Clock;
  #jump?: Performance & { readonly top: number };
  readonly #performed = memoize((clip: GaitClip): Performance => this.#perform(clip));

  /** @throws InputError for a rig with no legs. */
  constructor(rig: Rig, settings: GaitSettings, options: GaitOptions = {}) {
    const { frameRate = DEFAULT_FRAME_RATE, flesh = [], keptPose = null } = options;
    this.#performer = { body: withFlesh(physiqueOf(rig), flesh), flesh, settings, keptPose };
    this.#clock = clockFor(rig, frameRate);
  }

  #clipNamed(name: string): GaitClip {
    const { rig } = this.#performer.body;
    const clips = clipsFor(rig);
    const clip = clips.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (clip) return clip;
    throw new InputError(
      `"${rig.name}" has no gait named "${name}". It has ${clips.map((each) => each.name).join(', ')}.`,
    );
  }

  #stride(pace: Pace, direction = 0): Stride {
    return strideOf(this.#performer.body, this.#clock, this.#performer.settings, pace, direction);
  }

  /** A plan that plays once, from the first frame of one clip to that of another. */
  #between(plan: Plan, from: GaitClip, to: GaitClip): Performance {
    const performer = this.#performer;
    const [first, last] = [from, to].map((clip) => this.#performed(clip).poses(0));
    const started = joined(performer, plan, perform(performer, plan), 0, first);
    return { plan, poses: joined(performer, plan, started, plan.beats, last) };
  }

  /** The three parts are cut from one jump, at its top. */
  #jumpPart(part: 'start' | 'loop' | 'land'): Performance {
    const { body, settings, keptPose } = this.#performer;
    if (!this.#jump) {
      const { plan, top } = jumpPlan(body, this.#clock, standingManner(settings));
      this.#jump = { ...this.#between(plan, IDLE, IDLE), top };
    }
    const { plan, poses, top } = this.#jump;
    if (part === 'start') return { plan: { ...plan, beats: top }, poses };
    if (part === 'land') {
      const plants = plan.plants.map((own) =>
        own.map((each) => ({ ...each, land: each.land - top, leave: each.leave - top })),
      );
      return { plan: { ...plan, beats: plan.beats - top, plants }, poses: (beat) => poses(beat + top) };
    }
    const beats = wholeLength(plan.clock, beatsIn(body, plan.clock, DRIFT.seconds));
    const limbs = body.rig.limbs.filter(({ kind }) => kind === 'leg' || (kind === 'arm' && !keptPose));
    const drifting = (beat: number): Float64Array => {
      const poser = new Poser(body.rig, poses(top));
      const swing = DRIFT.degrees * Math.sin((2 * Math.PI * beat) / beats);
      for (const limb of limbs) {
        const turn = pitchBy(outward(limb) * (limb.kind === 'leg' ? swing : -swing));
        carrying(poser, limb.tip.bone, isDetached(limb) ? [limb.end] : [], () => poser.turn(limb.bones[0], turn));
      }
      return poser.values;
    };
    return {
      plan: { ...plan, beats, loops: true, path: () => ORIGIN, plants: body.legs.map(() => []) },
      poses: drifting,
    };
  }

  #perform(clip: GaitClip): Performance {
    const [{ body, settings }, clock] = [this.#performer, this.#clock];
    const standing = standingManner(settings, clip.kind === 'idle' && clip.isCrouched);
    const looped = (plan: Plan): Performance => ({ plan, poses: perform(this.#performer, plan) });
    switch (clip.kind) {
      case 'idle':
        return looped(idlePlan(body, clock, standing));
      case 'cycle':
        return looped(cyclePlan(body, clock, this.#stride(clip.pace, clip.direction)));
      case 'start':
        return this.#between(
          startPlan(body, clock, standing, this.#stride(clip.pace)),
          IDLE,
          this.#clipNamed(clip.cycle),
        );
      case 'stop':
        return this.#between(
          stopPlan(body, clock, standing, this.#stride(clip.pace)),
          this.#clipNamed(clip.cycle),
          IDLE,
        );
      case 'turn':
        return this.#between(turnPlan(body, clock, standing, this.#stride('walk'), clip.angle), IDLE, IDLE);
      case 'jump':
        return this.#jumpPart(clip.part);
    }
  }

  /**
   * One of `clipsFor(rig)`, by its name in any letter case.
   * @throws InputError for a name that the body has no clip of.
   */
  make(name: string): Sequence {
    const clip = this.#clipNamed(name);
    const { plan, poses } = this.#performed(clip);
    const { body, settings } = this.#performer;
    const keyed = keyClip(body, plan, poses, clip.name);
    const isEven = clip.kind === 'cycle' && keyed.sideways === 0 && keyed.turnRate === 0 && settings.limp === 0;
    return { ...(isEven ? linkSides(keyed) : keyed), gait: { clip: clip.name, set: null, settings } };
  }
}

/** One gait in the neutral style, or with other settings. */
export function newGait(
  rig: Rig,
  name: string,
  settings = styleSettings('neutral'),
  options: GaitOptions = {},
): Sequence {
  return new GaitMaker(rig, settings, options).make(name);
}

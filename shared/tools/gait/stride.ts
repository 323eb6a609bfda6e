import type { Velocity } from '../../base/math/placement.ts';
import { clamp, lerp, nearestTurn, smoothStep, wrap } from '../../base/math/scalar.ts';
import { DEGREE } from '../../base/math/stageTurns.ts';
import type { GaitSettings, Pace } from '../../model/sequence/gait.ts';
import { type Manner, mixManners, STANDING } from './manner.ts';
import { PACE_FIGURES } from './paces.ts';
import type { Physique } from './physique.ts';
import type { Clock } from './plan.ts';

/** A steady cycle, fitted to a body and to the settings. Times are in beats. */
export interface Stride {
  readonly beats: number;
  readonly velocity: Velocity;
  readonly manner: Manner;
  /** By leg: when in the cycle it lands, and how long it stays. The hindmost left lands at 0. */
  readonly steps: readonly { readonly land: number; readonly stance: number }[];
  /** The share of its stance at which a foot is under its hip. */
  readonly under: number;
}

/** The longest stride, as a multiple of the pace's own. Past it, the steps get quicker. */
const MAX_STRIDE = 1.2;
/** In degrees: how far the hips and the feet turn toward a diagonal. The chest and the head keep looking ahead. */
const DIAGONAL_TURN = { hips: 15, feet: 26 };
/** In metres: how near the feet come in a side step. */
const CLOSED_WIDTH = 0.15;

/** A manner with the sliders applied. `effort` is the stride's length as a multiple of the pace's own. */
function styled(usual: Manner, settings: GaitSettings, crouch: number, effort: number): Manner {
  const [bounce, sway, twist, swing, step, tiptoe] = (
    ['bounce', 'hipSway', 'chestTwist', 'armSwing', 'stepHeight', 'tiptoe'] as const
  ).map((name) => settings[name] / 100);
  const reach = lerp(1, effort, 0.7);
  const bent = (knee: number, crouched: number): number => lerp(knee, Math.max(knee, crouched), crouch);
  const stand = Math.max(usual.pitchStand, 24 * tiptoe);
  return {
    ...usual,
    kneeLand: bent(usual.kneeLand, 62),
    kneeLoad: bent(usual.kneeLoad, 82),
    kneeStand: bent(usual.kneeStand, 80),
    kneeLeave: bent(usual.kneeLeave, 88),
    kneeSwing: bent(usual.kneeSwing * lerp(1, effort, 0.3), 104) + 14 * (step - 1),
    pitchLand: lerp(
      usual.pitchLand * reach * (1 - crouch / 2),
      Math.max(usual.pitchLand, stand),
      smoothStep(2 * tiptoe),
    ),
    pitchStand: stand,
    pitchLeave: lerp(usual.pitchLeave * reach, Math.max(usual.pitchLeave, stand + 12), smoothStep(2 * tiptoe)),
    pitchEarly: usual.pitchEarly * reach,
    pitchLate: usual.pitchLate + stand,
    clearance: usual.clearance * Math.max(step, 0.75) ** 1.3 * (1 + crouch / 2),
    width: (usual.width * settings.stanceWidth) / 100 + 0.07 * crouch,
    toeOut: usual.toeOut + 4 * crouch + (settings.stanceWidth - 100) / 20,
    bob: usual.bob * bounce * reach * (1 - crouch / 2),
    sink: usual.sink + 0.22 * crouch,
    hipsBack: 0.09 * crouch,
    sway: usual.sway * sway,
    hipRoll: usual.hipRoll * lerp(1, sway, 0.7) * (1 - crouch / 2),
    hipYaw: usual.hipYaw * reach,
    lean: usual.lean + settings.lean + 28 * crouch,
    slouch: settings.slouch / 100 + 0.3 * crouch,
    chestYaw: usual.chestYaw * twist * reach,
    nod: usual.nod * bounce,
    limp: settings.limp / 100,
    armForward: usual.armForward + 8 * crouch,
    armSwing: usual.armSwing * swing * reach * (1 - crouch / 3),
    armOut: usual.armOut + 6 * crouch,
    elbow: clamp(bent(usual.elbow, 62) + settings.elbowBend, 4 + Math.abs(usual.elbowSwing) * swing, 115),
    elbowSwing: usual.elbowSwing * swing * reach,
    wrist: usual.wrist * lerp(1, swing, 0.5),
  };
}

function crouchOf(settings: GaitSettings, isCrouched: boolean): number {
  return isCrouched ? 1 + settings.crouch / 500 : settings.crouch / 100;
}

export function standingManner(settings: GaitSettings, isCrouched = false): Manner {
  const width = lerp(100, settings.stanceWidth, 0.45);
  const still = { ...settings, lean: settings.lean / 2, stanceWidth: width, tiptoe: 0 };
  return styled(STANDING, still, crouchOf(settings, isCrouched), 1);
}

/** `direction` is in degrees to the left of ahead. */
export function strideOf(body: Physique, clock: Clock, settings: GaitSettings, pace: Pace, direction: number): Stride {
  const figures = PACE_FIGURES[body.kind][pace];
  const heading = nearestTurn((direction + settings.direction) * DEGREE, 0);
  const off = Math.abs(heading) / DEGREE;
  const haste = settings.speed[pace] / 100;
  const wanted =
    (figures.period * body.tempo * clock.rate) / Math.max(settings.cadence[pace] / 100, haste / MAX_STRIDE);
  const beats = Math.max(clock.cycleMultiple * Math.round(wanted / clock.cycleMultiple), 8);
  const effort = (haste * beats) / (figures.period * body.tempo * clock.rate);

  const eighth = Math.min(Math.floor(off / 45), 3);
  const kept = lerp(figures.speedByDirection[eighth], figures.speedByDirection[eighth + 1], off / 45 - eighth);
  const speed = (figures.speed * haste * kept * body.size) / body.tempo;
  const sideways = smoothStep((40 - Math.abs(off - 90)) / 28);
  const along = off <= 90 ? figures.ahead : figures.back;
  const manner = styled(
    mixManners(along, figures.aside, sideways),
    settings,
    crouchOf(settings, pace === 'crouch'),
    effort,
  );

  // A runner bounces by staying longer in the air.
  const flies = figures.duty < 0.5;
  const duty = flies ? clamp(figures.duty * (1.25 - settings.bounce / 400) * effort ** -0.4, 0.2, 0.46) : figures.duty;
  const steps = body.legs.map(({ limb, row }) => {
    const limp = body.legs.length === 2 ? manner.limp : 0;
    const isRight = limb.side === 'right';
    // In a gallop the front pair lands in the other order.
    const isSecond = figures.sideLag < 0.5 && row > 0 ? !isRight : isRight;
    const land = row * figures.rowLag + (isSecond ? figures.sideLag + 0.06 * limp : 0);
    const stance = duty + limp * (isRight ? -0.05 : 0.06);
    return { land: wrap(Math.round(land * beats), beats), stance: Math.max(Math.round(stance * beats), 2) };
  });

  // On a diagonal the feet pass each other on two tracks. In a side step they open and close, and never cross.
  const diagonal = body.kind === 'person' ? body.litheness * Math.sin(2 * heading) * (1 - sideways) : 0;
  const opening = ((speed * beats) / clock.rate / body.size) * Math.min(1.4 * duty, 0.5);
  return {
    beats,
    velocity: { x: speed * Math.sin(heading), z: speed * Math.cos(heading), heading: settings.turnRate * DEGREE },
    manner: {
      ...manner,
      width: lerp(manner.width + 0.05 * Math.abs(diagonal), Math.max(manner.width, CLOSED_WIDTH) + opening, sideways),
      hipTurn: DIAGONAL_TURN.hips * diagonal,
      footTurn: DIAGONAL_TURN.feet * diagonal,
      trackTurn: 40 * diagonal,
    },
    steps,
    under: lerp(off <= 90 ? figures.under : 0.9 - figures.under, 0.5, sideways),
  };
}

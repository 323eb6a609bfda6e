import { fromAxisAngle, headingOf, IDENTITY, invert, multiply, rotate } from '../../base/math/quaternion.ts';
import { add, scale, subtract, UP, ZERO } from '../../base/math/vector.ts';
import { restoreLinks } from '../../edit/link.ts';
import { scaleTrack } from '../../edit/path.ts';
import { frameOfTime, timeOfFrame } from '../../evaluate/holdTimes.ts';
import { gripOf } from '../../evaluate/kinematics/grip.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { footPose, printUnder } from '../../evaluate/plantedFoot.ts';
import { endPoint, kneeOf } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { type Anchor, HOLD_CHANNELS, type Hold, isFoothold } from '../../model/sequence/hold.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { keyedHolds, withHolds } from '../../model/sequence/trackLayout.ts';
import type { Counterparts } from './counterparts.ts';
import { propGripFor, withPropsOf } from './props.ts';

// A hold corrects where the keys put a joint. On another rig it makes the same correction, to scale, from where that
// rig's own keys put the joint.

/** A hold's limb and target bone on one of the rigs, posed by the keys at its anchor frame. */
interface Holder {
  readonly poser: Poser;
  readonly limb: Limb;
  /** −1 for a hold in the world. */
  readonly bone: number;
}

function footprintFor({ position, rotation }: Anchor, theirs: Holder, ours: Holder, size: number): Anchor {
  const [from, to] = [theirs, ours].map(({ poser, limb }) => footPose(poser, limb));
  const heading = to.heading + headingOf(rotation) - from.heading;
  const [keyed, own] = [printUnder(from, headingOf(rotation)), printUnder(to, heading)];
  const correction = scale(subtract(position, [keyed.x, 0, keyed.z]), size);
  return { position: add([own.x, 0, own.z], correction), rotation: fromAxisAngle(UP, heading) };
}

function anchorFor({ anchor, joint }: Hold, theirs: Holder, ours: Holder, size: number): Anchor {
  const [from, to] = [theirs, ours].map(({ poser, limb, bone }) => ({
    joint: joint === 'end' ? poser.point(endPoint(limb)) : poser.origin(kneeOf(limb)),
    turn: turnFromRest(poser, limb.end),
    base: bone < 0 ? ZERO : poser.origin(bone),
    baseTurn: bone < 0 ? IDENTITY : turnFromRest(poser, bone),
  }));
  const held = add(from.base, rotate(from.baseTurn, anchor.position));
  // A hand that is held to the other hand keeps its grip, however far apart the keys now put them.
  const isGrip = theirs.poser.rig.limbs.some(({ end }) => end === theirs.bone);
  const [was, is] = isGrip ? [from.base, to.base] : [from.joint, to.joint];
  const place = add(is, scale(subtract(held, was), size));
  const turn = [from.baseTurn, anchor.rotation, invert(from.turn), to.turn].reduce(multiply);
  const undo = invert(to.baseTurn);
  return { position: rotate(undo, subtract(place, to.base)), rotation: multiply(undo, turn) };
}

/** Gives `bare`, which has the frames of `source` and no holds, its holds and props. A hold on a limb that it lacks is left out. */
export function withHoldsOf(source: Sequence, bare: Sequence, counterparts: Counterparts): Sequence {
  const { limbFor, boneFor, size } = counterparts;
  const result = withPropsOf(source, bare, counterparts);
  if (source.holds.length === 0) return result;
  const holds = keyedHolds(source).flatMap(({ item: hold, tracks }) => {
    const leader = source.rig.limbs[hold.limb];
    const limb = limbFor(leader);
    const bone = hold.target.kind === 'bone' ? hold.target.bone : -1;
    const base = bone < 0 ? -1 : boneFor(bone);
    if (!limb || (bone >= 0 && base < 0)) return [];
    const frame = frameOfTime(source, timeOfFrame(source, hold.anchorFrame));
    const [from, to] = [source, result].map((each) => new Poser(each.rig, sampleLayers(each, frame)));
    const [theirs, ours] = [
      { poser: from, limb: leader, bone },
      { poser: to, limb, bone: base },
    ];
    const item: Hold = {
      ...hold,
      limb: result.rig.limbs.indexOf(limb),
      target: bone < 0 ? hold.target : { kind: 'bone', bone: base },
      anchor:
        hold.target.kind === 'prop'
          ? propGripFor(hold.anchor, gripOf(source.rig, leader.end), gripOf(result.rig, limb.end), size)
          : isFoothold(source.rig, hold) && limb.contacts.length > 0
            ? footprintFor(hold.anchor, theirs, ours, size)
            : anchorFor(hold, theirs, ours, size),
      lift: size * hold.lift,
    };
    return [
      {
        item,
        tracks: tracks.map((track, part) => (HOLD_CHANNELS[part].name === 'Pole' ? track : scaleTrack(track, size))),
      },
    ];
  });
  const held = withHolds(result, holds);
  return restoreLinks({ ...held, link: null }, held);
}

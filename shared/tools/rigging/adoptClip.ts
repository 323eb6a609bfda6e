import { orientationOf, type Transform, transformPoint } from '../../base/math/matrix.ts';
import { invertMove, moved, type Placement } from '../../base/math/placement.ts';
import { angleBetween, headingOf, IDENTITY, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { add, distance, length, ONE, scale, subtract, type Vec3, vectorOf, ZERO } from '../../base/math/vector.ts';
import { carryLayers } from '../../edit/carryLayers.ts';
import { placementsOf, scalePath, withPath } from '../../edit/path.ts';
import { restMatrices, stageMatrix } from '../../evaluate/kinematics/forward.ts';
import { bonesToEnd, isDetached, limbsOfKind } from '../../model/rig/limb.ts';
import type { Channel, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, lineage, subtree } from '../../model/rig/structure.ts';
import { hasPathKeys } from '../../model/sequence/path.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { EMPTY_TRACK, type Track } from '../../model/sequence/track.ts';
import type { Freedoms } from './channels.ts';
import { fitBone, trackOfKeys } from './fit.ts';
import { type SkeletonMatch, unitOf } from './matchSkeleton.ts';
import { takeOfSequence } from './reexpress.ts';
import { restTransform } from './skeleton.ts';
import type { BoneTracks, Take, TakeTrack } from './take.ts';

// A clip goes onto its own character bone for bone: each bone gets the transform that the clip gives the bone of its
// name, whatever pose either rig rests in.

/** In radians. Two bodies that stand at rest have their leg bones within this of each other. */
const MAX_REST_GAP = Math.PI / 12;
const UNMOVED: Transform = { translation: ZERO, rotation: IDENTITY, scale: ONE };

/** Applies `inner`, then `outer`, whose scale is taken to be uniform. */
function compose(outer: Transform, inner: Transform): Transform {
  return {
    translation: add(outer.translation, rotate(outer.rotation, scale(inner.translation, outer.scale[0]))),
    rotation: multiply(outer.rotation, inner.rotation),
    scale: scale(inner.scale, outer.scale[0]),
  };
}

function still<Value>(value: Value): TakeTrack<Value> {
  return { frames: [0], straight: true, at: () => value };
}

function mapped<From, To>(motion: TakeTrack<From>, convert: (value: From) => To): TakeTrack<To> {
  return { ...motion, at: (frame) => convert(motion.at(frame)) };
}

/** A bone's motion with what it leaves at rest spelt out. */
function wholeMotion(rig: Rig, take: Take, bone: number): Required<BoneTracks> {
  const [own, rest] = [take.bones[bone], restTransform(rig.bones[bone])];
  return {
    translation: own?.translation ?? still(rest.translation),
    rotation: own?.rotation ?? still(rest.rotation),
    scale: own?.scale ?? still(rest.scale),
  };
}

/** The motion of the last of a line of bones, in the space that the first moves in. */
function throughChain(rig: Rig, take: Take, chain: readonly number[]): Required<BoneTracks> {
  const links = chain.map((bone) => wholeMotion(rig, take, bone));
  if (links.length === 1) return links[0];
  const keyed = links.flatMap((link) => Object.values(link).flatMap((motion) => motion.frames));
  const frames = [...new Set(keyed)].sort((a, b) => a - b);
  const at = (frame: number): Transform =>
    links
      .map((link) => ({
        translation: link.translation.at(frame),
        rotation: link.rotation.at(frame),
        scale: link.scale.at(frame),
      }))
      .reduce(compose);
  const whole = { frames, straight: false, at };
  return {
    translation: mapped(whole, (each) => each.translation),
    rotation: mapped(whole, (each) => each.rotation),
    scale: links[links.length - 1].scale,
  };
}

/** Whether a motion is far from rest on any of its frames. */
function leaves<Value>(motion: TakeTrack<Value>, isFar: (value: Value) => boolean): boolean {
  return motion.frames.some((frame) => isFar(motion.at(frame)));
}

/**
 * A foot bone slopes down to the toes by its body's build, so the same angles would tip another body's sole. Where both
 * rigs rest in one pose, and so flat on the floor, this gives the turn from each foot bone to its namesake.
 */
function soleCorrections(source: Rig, target: Rig, { sources, hasSameProportions }: SkeletonMatch): Map<number, Quat> {
  const inFile = (rig: Rig, bone: number): Quat =>
    multiply(invert(rig.stage.rotation), orientationOf(restMatrices(rig), bone));
  const turnAt = (bone: number): Quat => multiply(invert(inFile(source, sources[bone])), inFile(target, bone));
  const legs = limbsOfKind(target, 'leg');
  const restsAlike = legs.flatMap(bonesToEnd).every((bone) => angleBetween(turnAt(bone), IDENTITY) < MAX_REST_GAP);
  if (hasSameProportions || !restsAlike) return new Map();
  const feet = legs.flatMap(({ end }) => subtree(target, end)).filter((bone) => sources[bone] >= 0);
  return new Map(feet.map((bone) => [bone, turnAt(bone)]));
}

/** A sequence's motion on the bones of a rig with the same skeleton. Parts that stay at that rig's rest are absent. */
export function takeOnSkeleton(sequence: Sequence, target: Rig, match: SkeletonMatch): Take {
  const { rig: source } = sequence;
  const take = takeOfSequence(sequence);
  // Above the body are a file's own wrappers, which differ from program to program. Only one that moves is matched.
  const wrappers = lineage(target, target.body).slice(1);
  const moves = (bone: number): boolean => Object.values(take.bones[bone] ?? {}).some(Boolean);
  const sources = match.sources.map((from, bone) => (wrappers.includes(bone) && !moves(from) ? -1 : from));
  const soles = soleCorrections(source, target, match);
  const isMatched = new Set(sources);
  const free = new Set([target.body, ...wrappers, ...target.limbs.filter(isDetached).map(({ end }) => end)]);
  /** The bones from below a bone's nearest matched ancestor down to itself. */
  const chainTo = (rig: Rig, bone: number, stops: (bone: number) => boolean): number[] => {
    const line = lineage(rig, bone);
    const end = line.findIndex((each) => each !== bone && stops(each));
    return (end < 0 ? line : line.slice(0, end)).reverse();
  };

  const bones = sources.map((from, bone): BoneTracks | undefined => {
    if (from < 0) return undefined;
    const theirs = chainTo(source, from, (each) => isMatched.has(each));
    const ours = chainTo(target, bone, (each) => sources[each] >= 0);
    const motion = throughChain(source, take, theirs);
    const between = ours
      .slice(0, -1)
      .map((each) => restTransform(target.bones[each]))
      .reduce(compose, UNMOVED);
    const undo = invert(between.rotation);
    const size = (match.size * unitOf(source, theirs[0])) / (unitOf(target, ours[0]) || 1);
    const place = (translation: Vec3): Vec3 =>
      scale(rotate(undo, subtract(scale(translation, size), between.translation)), 1 / (between.scale[0] || 1));

    const rest = restTransform(target.bones[bone]);
    const keepsBuild = !match.hasSameProportions && !free.has(bone);
    const standing = theirs.map((each) => restTransform(source.bones[each])).reduce(compose);
    const shift = keepsBuild ? subtract(rest.translation, place(standing.translation)) : ZERO;
    const translation = mapped(motion.translation, (each) => add(place(each), shift));
    const before = multiply(invert(soles.get(target.bones[bone].parent) ?? IDENTITY), undo);
    const after = soles.get(bone) ?? IDENTITY;
    const rotation = mapped(motion.rotation, (each) => multiply(multiply(before, each), after));
    const restSize = source.bones[from].scale;
    const sized = mapped(motion.scale, (each) =>
      vectorOf((axis) => (each[axis] * rest.scale[axis]) / (restSize[axis] || 1)),
    );
    // A fifth of a millimetre.
    const slack = 2e-4 / (unitOf(target, bone) * target.stage.metresPerUnit);
    return {
      translation: leaves(translation, (each) => distance(each, rest.translation) > slack) ? translation : undefined,
      rotation: leaves(rotation, (each) => angleBetween(each, rest.rotation) > 1e-4) ? rotation : undefined,
      scale: leaves(sized, (each) => distance(each, rest.scale) > 1e-4 * length(rest.scale)) ? sized : undefined,
    };
  });
  return { ...take, bones };
}

/** The bones that the takes move in ways for which a rig has no channels. Undefined if there are none. */
export function missingFreedoms(rig: Rig, takes: readonly Take[]): Freedoms | undefined {
  const lacking = (kind: Channel['kind'], part: keyof BoneTracks): Set<number> =>
    new Set(
      [...rig.bones.keys()].filter(
        (bone) => channelsOfKind(rig, bone, kind).length === 0 && takes.some(({ bones }) => bones[bone]?.[part]),
      ),
    );
  const missing = {
    move: lacking('move', 'translation'),
    rotate: lacking('rotate', 'rotation'),
    scale: lacking('scale', 'scale'),
  };
  return Object.values(missing).some(({ size }) => size > 0) ? missing : undefined;
}

/** The path, for a rig that stands otherwise on its stage. The motion in the file's space stays the same. */
function pathOnStage(sequence: Sequence, from: Rig, to: Rig, size: number): Sequence {
  const factor = (size * to.stage.metresPerUnit) / from.stage.metresPerUnit;
  const scaled = factor === 1 ? sequence : scalePath(sequence, factor);
  const turn = multiply(to.stage.rotation, invert(from.stage.rotation));
  const heading = headingOf(turn);
  const turns = sequence.turnRate !== 0 || hasPathKeys(sequence);
  const [x, , z] = subtract(transformPoint(stageMatrix(to), 0, ZERO), rotate(turn, scale(from.stage.offset, factor)));
  if (Math.abs(heading) < 1e-6 && (!turns || Math.hypot(x, z) < 1e-4)) return scaled;
  const change: Placement = { x, z, heading };
  return withPath(
    scaled,
    placementsOf(scaled).map((placement) => moved(moved(change, placement), invertMove(change))),
  );
}

/** A bone's rotation tracks, if they mean the same on the other rig. */
function sameTurns(sequence: Sequence, target: Rig, match: SkeletonMatch, bone: number): Track[] | undefined {
  const { rig: source, tracks } = sequence;
  const from = match.sources[bone];
  const [ours, theirs] = [target.bones[bone], source.bones[from]];
  const axes = (rig: Rig, at: number): string =>
    channelsOfKind(rig, at, 'rotate')
      .map((each) => rig.channels[each].axis)
      .join();
  const isAlike =
    match.hasSameProportions &&
    bone !== target.body &&
    ours.parent >= 0 &&
    match.sources[ours.parent] === theirs.parent &&
    !lineage(target, target.body).slice(1).includes(ours.parent) &&
    angleBetween(ours.pre, theirs.pre) + angleBetween(ours.post, theirs.post) < 1e-6 &&
    axes(target, bone) === axes(source, from);
  return isAlike ? channelsOfKind(source, from, 'rotate').map((channel) => tracks[channel]) : undefined;
}

/**
 * A sequence on another rig with its skeleton, whatever pose either rests in and whatever their sizes. Its path is
 * scaled to fit. Motion for which the rig has no channels is lost: see `missingFreedoms`.
 */
export function adoptClip(
  sequence: Sequence,
  target: Rig,
  match: SkeletonMatch,
  take: Take = takeOnSkeleton(sequence, target, match),
): Sequence {
  if (sequence.layers.length > 0) return carryLayers(sequence, (each) => adoptClip(each, target, match));
  const { rig: source, link, modelAnimation: _, ...rest } = sequence;
  const tracks = target.channels.map(() => EMPTY_TRACK);
  for (const [bone, motion] of take.bones.entries()) {
    if (!motion) continue;
    const copied = sameTurns(sequence, target, match, bone);
    if (copied)
      for (const [at, channel] of channelsOfKind(target, bone, 'rotate').entries()) tracks[channel] = copied[at];
    for (const { channels, keys } of fitBone(target, bone, copied ? { ...motion, rotation: undefined } : motion)) {
      for (const [at, channel] of channels.entries()) tracks[channel] = trackOfKeys(keys[at], sequence.frameCount);
    }
  }
  const boneFor = (from: number): number => match.sources.indexOf(from);
  const contacts = sequence.contacts?.flatMap((contact) => {
    const limb = target.limbs.findIndex(({ end }) => end === boneFor(source.limbs[contact.limb].end));
    return limb < 0 ? [] : [{ ...contact, limb }];
  });
  const carrier = sequence.rootMotion ? boneFor(sequence.rootMotion.bone) : -1;
  const adopted: Sequence = {
    ...rest,
    rig: target,
    tracks: [...tracks, ...sequence.tracks.slice(source.channels.length)],
    link: link && { ...link, arm: false, leg: false },
    contacts: contacts ?? null,
    rootMotion: sequence.rootMotion && carrier >= 0 ? { ...sequence.rootMotion, bone: carrier } : null,
    parts: sequence.parts?.map(boneFor).filter((bone) => bone >= 0) ?? null,
  };
  return pathOnStage(adopted, source, target, match.size);
}

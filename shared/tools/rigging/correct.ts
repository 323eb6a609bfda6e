import { InputError } from '../../base/errors.ts';
import type { RotationOrder } from '../../base/math/euler.ts';
import { angleBetween, IDENTITY, invert, multiply, rotate } from '../../base/math/quaternion.ts';
import { roundHalfAway } from '../../base/math/scalar.ts';
import { AXES, mainAxis, mean, scale, UNIT_VECTORS } from '../../base/math/vector.ts';
import { carryLayers } from '../../edit/carryLayers.ts';
import { linkHolds } from '../../edit/link.ts';
import { scalePath, scaleTrack } from '../../edit/path.ts';
import { setValues } from '../../edit/pose.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import { bakeFrame } from '../../evaluate/sample.ts';
import type { Transition } from '../../model/project/graph.ts';
import type { Project, SavedPose } from '../../model/project/project.ts';
import { findSequence } from '../../model/project/project.ts';
import { bonesToEnd } from '../../model/rig/limb.ts';
import type { Channel, Limb, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, commonAncestor, subtree } from '../../model/rig/structure.ts';
import { createSequence } from '../../model/sequence/create.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { keyedHolds, withHolds } from '../../model/sequence/trackLayout.ts';
import { namedLimbs } from '../anatomy/buildLimb.ts';
import type { BonePair } from '../anatomy/symmetry.ts';
import { alignedBones } from './axes.ts';
import { type Freedoms, withChannels } from './channels.ts';
import { takeOfSequence, turnsAlike } from './reexpress.ts';
import { reexpressed } from './reexpressLayers.ts';
import { type RigSetup, setupOf } from './setup.ts';

function correctedRig(
  old: Rig,
  { pairs: given, ...setup }: RigSetup,
  sequences: readonly Sequence[],
  added?: Freedoms,
): Rig {
  const millimetresPerCount = (old.millimetresPerCount * setup.stage.metresPerUnit) / old.stage.metresPerUnit;
  const moved = { ...old, ...setup, millimetresPerCount };
  const carried = setup.limbs.flatMap(({ root, end }) => [root, end]);
  const body = Math.max(commonAncestor(old, [setup.body, ...carried]), 0);
  const placed = { ...moved, body, limbs: namedLimbs(moved, setup.limbs) };
  const leftness = (bone: number): number => mean(subtree(placed, bone).map((each) => restOrigins(placed)[each]))[0];
  const pairs = given.map(([a, b]): BonePair => (leftness(a) >= leftness(b) ? [a, b] : [b, a]));

  const having = (kind: Channel['kind']): Set<number> =>
    new Set([
      ...old.channels.filter((channel) => channel.kind === kind).map(({ bone }) => bone),
      ...(added?.[kind] ?? []),
    ]);
  const limbBones = placed.limbs.flatMap(bonesToEnd);
  const freedoms = {
    move: having('move'),
    scale: having('scale'),
    rotate: new Set([...having('rotate'), ...limbBones]),
  };
  const aligned = { ...placed, bones: alignedBones(placed, pairs) };
  const keptOrder = (pair: BonePair): RotationOrder | undefined => {
    const [[a, b, c], other] = pair.map((bone) =>
      channelsOfKind(old, bone, 'rotate').map((channel) => old.channels[channel].axis),
    );
    const isUnchanged = pair.every((bone) => turnsAlike(old, aligned, bone)) && String([a, b, c]) === String(other);
    return isUnchanged ? [a, b, c] : undefined;
  };
  return withChannels(placed, pairs, freedoms, sequences.map(takeOfSequence), keptOrder);
}

function growthOf(old: Rig, rig: Rig): number {
  return rig.stage.metresPerUnit / old.stage.metresPerUnit;
}

/** The index in a corrected rig of an old rig's limb, or −1. It is known by a bone of its chain, or by its end. */
function sameLimb(old: Limb, rig: Rig): number {
  return rig.limbs.findIndex(
    ({ kind, bones, end }) => kind === old.kind && (end === old.end || bones.some((bone) => old.bones.includes(bone))),
  );
}

/** Holds stay with their limbs, and go where a limb has gone. Their places, and those of props, grow and turn with the figure. */
function withHoldsCorrected(sequence: Sequence, old: Rig): Sequence {
  const { rig } = sequence;
  const growth = growthOf(old, rig);
  const turn = multiply(rig.stage.rotation, invert(old.stage.rotation));
  const holds = keyedHolds(sequence).flatMap(({ item, tracks }) => {
    const limb = sameLimb(old.limbs[item.limb], rig);
    if (limb < 0) return [];
    const { position, rotation } = item.anchor;
    // A prop's own axes turn with it.
    if (item.target.kind === 'prop')
      return [{ item: { ...item, limb, anchor: { position, rotation: multiply(rotation, invert(turn)) } }, tracks }];
    const anchor = {
      position: rotate(turn, scale(position, growth)),
      rotation: [turn, rotation, invert(turn)].reduce(multiply),
    };
    // The stage turns by quarters, so each of X, Y and Z becomes another.
    const offsets = AXES.map((axis) => {
      const from = rotate(invert(turn), UNIT_VECTORS[axis]);
      return scaleTrack(tracks[mainAxis(from)], growth * Math.sign(from[mainAxis(from)]));
    });
    const isStill = growth === 1 && angleBetween(turn, IDENTITY) < 1e-7;
    return [
      isStill
        ? { item: { ...item, limb }, tracks }
        : { item: { ...item, limb, anchor, lift: item.lift * growth }, tracks: [...offsets, ...tracks.slice(3)] },
    ];
  });
  const props = sequence.props.map((prop) => {
    const { position, rotation } = prop.anchor;
    return { ...prop, anchor: { position: rotate(turn, scale(position, growth)), rotation: multiply(turn, rotation) } };
  });
  return { ...withHolds(sequence, holds), props };
}

function onCorrectedRig(sequence: Sequence, rig: Rig): Sequence {
  if (sequence.layers.length > 0) return carryLayers(sequence, (each) => onCorrectedRig(each, rig));
  const { link, rig: old } = sequence;
  const contacts = sequence.contacts?.flatMap((contact) => {
    const limb = sameLimb(old.limbs[contact.limb], rig);
    return limb < 0 ? [] : [{ ...contact, limb }];
  });
  const keyed = { ...reexpressed(sequence, rig), contacts: contacts ?? null };
  const moved = withHoldsCorrected(scalePath(keyed, growthOf(old, rig)), old);
  // A link that the new pairs do not bear out would overwrite one side.
  return {
    ...moved,
    link: link && { ...link, arm: link.arm && linkHolds(moved, 'arm'), leg: link.leg && linkHolds(moved, 'leg') },
  };
}

function poseOnCorrectedRig(pose: SavedPose, old: Rig, rig: Rig): SavedPose {
  const still = createSequence(old, { name: pose.name, type: 'once', frameCount: 1, duration: 1 });
  const posed = setValues(still, 0, new Map(pose.values.entries()));
  return { ...pose, rig: rig.id, values: [...bakeFrame(onCorrectedRig(posed, rig), 0)] };
}

function scaledTransition(transition: Transition, factor: number): Transition {
  const { movement } = transition;
  if (!movement || factor === 1) return transition;
  const [forward, left] = [movement.forward, movement.left].map((length) => roundHalfAway(length * factor));
  return { ...transition, movement: { ...movement, forward, left } };
}

/**
 * Gives an imported rig another set-up. Its sequences and saved poses move the model exactly as before: where a channel's
 * axes change, its keys are worked out again. The rig gets a new id, since its channels may mean something else now.
 */
export function correctRig(project: Project, rigId: string, setup: RigSetup): Project {
  const old = project.rigs.find(({ id }) => id === rigId);
  if (!old) throw new InputError('Only an imported rig can be set up.');
  const corrected = correctedRig(
    old,
    setup,
    project.sequences.filter(({ rig }) => rig === old),
  );
  return replaceRig(project, old, corrected);
}

/** An imported rig with more channels. Those that it has keep their meaning. */
export function withFreedoms(rig: Rig, added: Freedoms): Rig {
  return correctedRig(rig, setupOf(rig), [], added);
}

/** Moves a rig's sequences and saved poses to another with the same bones, on which they look the same. */
export function replaceRig(project: Project, old: Rig, corrected: Rig): Project {
  if (corrected.id === old.id) return project;
  const rig = project.rigs.find(({ id }) => id === corrected.id) ?? corrected;
  const isOnRig = (id: string): boolean => findSequence(project, id)?.rig === old;
  const transitions = project.graph.transitions.map((each) =>
    isOnRig(each.from) ? scaledTransition(each, growthOf(old, rig)) : each,
  );
  return {
    ...project,
    graph: growthOf(old, rig) === 1 ? project.graph : { ...project.graph, transitions },
    rigs: [...new Set(project.rigs.map((each) => (each === old ? rig : each)))],
    sequences: project.sequences.map((sequence) => (sequence.rig === old ? onCorrectedRig(sequence, rig) : sequence)),
    poses: project.poses.map((pose) => (pose.rig === old.id ? poseOnCorrectedRig(pose, old, rig) : pose)),
  };
}

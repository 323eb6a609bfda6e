import { InputError } from '../../base/errors.ts';
import type { RotationOrder } from '../../base/math/euler.ts';
import { roundHalfAway } from '../../base/math/scalar.ts';
import { mean } from '../../base/math/vector.ts';
import { linkHolds } from '../../edit/link.ts';
import { scalePath } from '../../edit/path.ts';
import { setValues } from '../../edit/pose.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import { bakeFrame } from '../../evaluate/sample.ts';
import type { Transition } from '../../model/project/graph.ts';
import type { Project, SavedPose } from '../../model/project/project.ts';
import { findSequence } from '../../model/project/project.ts';
import { bonesToEnd } from '../../model/rig/limb.ts';
import type { Channel, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, commonAncestor, subtree } from '../../model/rig/structure.ts';
import { createSequence } from '../../model/sequence/create.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { namedLimbs } from '../anatomy/buildLimb.ts';
import type { BonePair } from '../anatomy/symmetry.ts';
import { alignedBones } from './axes.ts';
import { type Freedoms, withChannels } from './channels.ts';
import { reexpressedTracks, takeOfSequence, turnsAlike } from './reexpress.ts';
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

function onCorrectedRig(sequence: Sequence, rig: Rig): Sequence {
  const { link, rig: old } = sequence;
  const contacts = sequence.contacts?.flatMap((contact) => {
    const limb = rig.limbs.findIndex(
      ({ bones, kind }) => kind === 'leg' && bones[0] === old.limbs[contact.limb].bones[0],
    );
    return limb < 0 ? [] : [{ ...contact, limb }];
  });
  const keyed = { ...sequence, rig, tracks: reexpressedTracks(sequence, rig), contacts: contacts ?? null };
  const moved = scalePath(keyed, growthOf(old, rig));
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

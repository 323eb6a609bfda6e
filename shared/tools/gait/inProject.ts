import { InputError } from '../../base/errors.ts';
import { createNamer } from '../../base/text.ts';
import { addFolder, moveToFolder } from '../../edit/folders.ts';
import { withoutFootholds } from '../../edit/holds.ts';
import { addSequences, editSequence } from '../../edit/project.ts';
import { retime } from '../../edit/retime.ts';
import type { Project } from '../../model/project/project.ts';
import type { Rig } from '../../model/rig/rig.ts';
import type { Skin } from '../../model/rig/skin.ts';
import type { GaitSettings } from '../../model/sequence/gait.ts';
import { firstCustomChannel, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { keyedHolds, withHolds } from '../../model/sequence/trackLayout.ts';
import { fleshOf } from '../weight/flesh.ts';
import type { GaitOptions } from './newGait.ts';
import { wireSet } from './wiring.ts';

/** @throws InputError if the settings name a pose that the project does not keep for the rig. */
export function gaitOptionsOf(project: Project, rig: Rig, settings: GaitSettings, skin: Skin): GaitOptions {
  const { upperBody } = settings;
  const kept = project.poses.find((pose) => pose.rig === rig.id && pose.name === upperBody);
  if (upperBody !== null && !kept) throw new InputError(`"${rig.name}" has no kept pose named "${upperBody}".`);
  return { frameRate: project.frameRate, flesh: fleshOf(rig, skin), keptPose: kept?.values };
}

/** The clips that were made together with one, itself included. */
export function setOf({ sequences }: Project, member: Sequence): Sequence[] {
  const set = member.gait?.set ?? null;
  return set === null ? [member] : sequences.filter(({ rig, gait }) => rig.id === member.rig.id && gait?.set === set);
}

/** Adds all the clips of a body as a set, wired, in a folder of their own. */
export function addGaitSet(project: Project, clips: readonly Sequence[]): Project {
  const set = project.sequences.reduce((most, { gait }) => Math.max(most, gait?.set ?? 0), 0) + 1;
  const added = addSequences(
    project,
    clips.map((clip) => ({ ...clip, gait: clip.gait && { ...clip.gait, set } })),
  );
  const folder = createNamer(project.folders.map(({ name }) => name))('Locomotion');
  const members = added.sequences.slice(project.sequences.length);
  const ids = members.map(({ id }) => id);
  return wireSet(moveToFolder(addFolder(added, folder), ids, folder), members);
}

/**
 * A generated sequence with the motion of a new one: its base keys, path, footholds and timing. All that was added to
 * it stays, at the same share of its length.
 */
export function remade(old: Sequence, fresh: Sequence): Sequence {
  const { type, frameCount, duration, speed, sideways, turnRate } = fresh;
  const stretch = intervalCount(fresh) / (intervalCount(old) || 1);
  const kept = retime(withoutFootholds({ ...old, link: null }), {
    type,
    frameCount,
    duration,
    frameDurations: null,
    destination: (frame) => frame * stretch,
  });
  const tracks = kept.tracks.map((track, channel) =>
    channel < firstCustomChannel(old.rig) ? fresh.tracks[channel] : track,
  );
  const gait = fresh.gait && { ...fresh.gait, set: old.gait?.set ?? null };
  // Limbs that were unlinked may have been given different layers.
  const link = fresh.link && {
    ...fresh.link,
    arm: fresh.link.arm && !!old.link?.arm,
    leg: fresh.link.leg && !!old.link?.leg,
  };
  const moved = { ...kept, link, speed, sideways, turnRate, tracks, gait, contacts: null };
  return withHolds(moved, [...keyedHolds(fresh), ...keyedHolds(kept)]);
}

/** Remakes each of some sequences from the new clip of its name. */
export function remakeGaits(project: Project, olds: readonly Sequence[], clips: readonly Sequence[]): Project {
  return olds.reduce((done, { id, gait }) => {
    const fresh = clips.find((clip) => clip.gait?.clip === gait?.clip);
    return fresh ? editSequence(done, id, (old) => remade(old, fresh)) : done;
  }, project);
}

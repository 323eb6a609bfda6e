import { InputError } from '../base/errors.ts';
import { uniqueName } from '../base/text.ts';
import { bakeFrame } from '../evaluate/sample.ts';
import { issueIds } from '../model/project/ids.ts';
import type { Project } from '../model/project/project.ts';
import type { Sequence } from '../model/sequence/sequence.ts';

/** Adds one frame of a sequence to the pose library. */
export function savePose(project: Project, sequence: Sequence, frame: number): Project {
  const { poses } = project;
  const name = uniqueName(
    `${sequence.name}, frame ${frame}`,
    poses.map((pose) => pose.name),
  );
  const values = Array.from(bakeFrame(sequence, frame));
  const { ids, lastIds } = issueIds(project.lastIds, 'pose', poses);
  return { ...project, lastIds, poses: [...poses, { id: ids[0], name, rig: sequence.rig.id, values }] };
}

export function renamePose(project: Project, id: string, wanted: string): Project {
  const name = wanted.trim();
  if (name === '') throw new InputError('A pose needs a name.');
  if (!project.poses.some((pose) => pose.id === id && pose.name !== name)) return project;
  return { ...project, poses: project.poses.map((pose) => (pose.id === id ? { ...pose, name } : pose)) };
}

export function removePose(project: Project, id: string): Project {
  return { ...project, poses: project.poses.filter((pose) => pose.id !== id) };
}

// Open, save and export at a usual size and at ten times that, and how soon input past a limit is refused.

import { InputError } from '@manikin/shared/base/errors';
import { LIMITS } from '@manikin/shared/base/limits';
import { range } from '@manikin/shared/base/math/scalar';
import { addSequences } from '@manikin/shared/edit/project';
import { rotFromSequence } from '@manikin/shared/evaluate/manedit/fromSequence';
import { exportProject } from '@manikin/shared/formats/exportProject';
import { openFile } from '@manikin/shared/formats/open';
import { writeProject } from '@manikin/shared/formats/project/write';
import { writeRot } from '@manikin/shared/formats/rot/write';
import { DEFAULT_EXPORT_SETTINGS, type ExportSettings } from '@manikin/shared/model/project/exportSettings';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { fullyKeyed } from '../testing/keyedSequences.ts';
import { bestTimes, report } from './measure.ts';

const GROWTH = 10;
/** Growth in line with the input gives 10, and growth with its square 100. */
const IN_LINE = { atMost: 15 };
const ROUNDS = 3;

type Job = () => unknown;

const SHAPES: Readonly<Record<string, (times: number) => Project>> = {
  '300 frames': (times) => projectOf(1, 300 * times),
  '10 short sequences': (times) => projectOf(10 * times, 12),
};

function projectOf(sequenceCount: number, frameCount: number): Project {
  const fields = { frameCount, duration: 40 * frameCount };
  const sequences = range(sequenceCount).map((at) => fullyKeyed(CLASSIC_RIG, { ...fields, name: `Take ${at}` }));
  return addSequences(EMPTY_PROJECT, sequences);
}

/** New sequence objects, so that nothing remembered from an earlier round is used. */
function fresh(project: Project): Project {
  return { ...project, sequences: project.sequences.map((sequence) => ({ ...sequence })) };
}

async function jobsFor(project: Project): Promise<Record<string, Job>> {
  const exported = async (settings: Partial<ExportSettings>): Promise<Uint8Array[]> => {
    const { files } = await exportProject(
      fresh(project),
      { ...DEFAULT_EXPORT_SETTINGS, ...settings },
      { baseName: 'a' },
    );
    return files.map(({ bytes }) => bytes);
  };
  const writers: Record<string, () => Uint8Array[] | Promise<Uint8Array[]>> = {
    ROT: () => fresh(project).sequences.map((sequence) => writeRot(rotFromSequence(sequence))),
    manikin: () => [writeProject(fresh(project))],
    glb: () => exported({ format: 'glb' }),
    bvh: () => exported({ format: 'bvh' }),
  };
  const jobs: Record<string, Job> = {};
  for (const [extension, write] of Object.entries(writers)) {
    const files = await write();
    jobs[`write .${extension}`] = write;
    jobs[`open .${extension}`] = () => Promise.all(files.map((bytes) => openFile(bytes, `a.${extension}`)));
  }
  return { ...jobs, 'build compressed clips': () => exported({ format: 'clip', compress: true }) };
}

for (const [shape, create] of Object.entries(SHAPES)) {
  const [usualJobs, largeJobs] = [await jobsFor(create(1)), await jobsFor(create(GROWTH))];
  for (const name of Object.keys(usualJobs)) {
    // Both timings then cover the same amount of input, and are disturbed alike by collection and by other programs.
    const repeated = async (): Promise<void> => {
      for (let run = 0; run < GROWTH; run++) await usualJobs[name]();
    };
    const times = await bestTimes({ repeated, large: largeJobs[name] }, ROUNDS);
    const usual = times.repeated / GROWTH;
    report(`${name}, ${shape} (${usual.toFixed(1)} ms) × ${GROWTH}`, times.large / usual, 'times', IN_LINE);
  }
}

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
const bvhOf = (joints: number, frames: number): Uint8Array =>
  encode(
    `HIERARCHY ROOT r { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation\n${'JOINT j { OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation }\n'.repeat(joints - 1)}}\nMOTION\nFrames: ${frames}\nFrame Time: 0.01\n`,
  );
const projectWith = (sequences: string): Uint8Array =>
  encode(`{ "format": "manikin-project", "version": 1, "sequences": [${sequences}] }`);

const PAST_LIMITS: readonly (readonly [limit: string, fileName: string, bytes: Uint8Array])[] = [
  ['file size', 'a.glb', new Uint8Array(LIMITS.fileBytes + 1)],
  ['.ROT size', 'a.ROT', new Uint8Array(LIMITS.rotFileBytes + 1)],
  ['.ROT value', 'a.ROT', encode(`HC 1 100 0\n${LIMITS.rotValue + 1}`)],
  ['frames', 'a.ROT', encode(`HC ${LIMITS.frames + 1} 1000000 0`)],
  ['frames', 'a.bvh', bvhOf(1, LIMITS.frames + 1)],
  ['bones', 'a.bvh', bvhOf(LIMITS.bones + 1, 1)],
  ['keys', 'a.bvh', bvhOf(1000, LIMITS.frames)],
  ['sequences', 'a.manikin', projectWith(`${'{},'.repeat(LIMITS.sequences)}{}`)],
  ['lists and records', 'a.manikin', projectWith('{},'.repeat(50_000_000))],
];

for (const [limit, fileName, bytes] of PAST_LIMITS) {
  const refuse = async (): Promise<void> => {
    const error = await openFile(bytes, fileName).catch((thrown: unknown) => thrown);
    if (!(error instanceof InputError && error.message.includes('limit'))) throw new Error(`${limit}: ${error}`);
  };
  report(`refuse ${fileName} past the limit on ${limit}`, (await bestTimes({ refuse }, ROUNDS)).refuse, 'ms', {
    atMost: 500,
  });
}

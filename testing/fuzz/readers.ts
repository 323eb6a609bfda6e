import { deepStrictEqual, ok } from 'node:assert/strict';
import { InputError } from '@manikin/shared/base/errors';
import { addSequences } from '@manikin/shared/edit/project';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { rotFromSequence } from '@manikin/shared/evaluate/manedit/fromSequence';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import { importBvh } from '@manikin/shared/formats/bvh/import';
import { importFbx } from '@manikin/shared/formats/fbx/import';
import { convertFbx } from '@manikin/shared/formats/fbx/toGltf';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { readRot } from '@manikin/shared/formats/rot/read';
import { sequenceFromRot } from '@manikin/shared/formats/rot/toSequence';
import { writeRot } from '@manikin/shared/formats/rot/write';
import { buildClip, buildSkeleton, openClip, openSkeleton, Pose } from '@manikin/shared/index';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import { pinnedSource, smallSkeleton, smallSkeletonBytes } from '../clipSources.ts';
import { everythingProject } from '../everythingProject.ts';
import { madeUpFlag } from '../madeUpFbx.ts';
import { madeUpRot } from '../madeUpRot.ts';
import { reseal } from '../reseal.ts';

type Check = () => void | Promise<void>;

export interface Reader {
  /** Good files to damage. */
  readonly samples: readonly Uint8Array[];
  /** What a refusal's message must match. */
  readonly place: RegExp;
  /** Reads a file, and gives a check of what came out. */
  open(bytes: Uint8Array): Check;
  /** For a binary format: repairs the checksums, which would otherwise stop every change at the door. */
  reseal?(bytes: Uint8Array): Uint8Array;
}

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
const LINE = /^file(\.\w+)?, line \d+/;
const BYTE = /^file, byte \d+/;

/** A line, a byte, an object or the whole file. */
const FBX_PLACE = /^file\.fbx[,:]/;
const TGA = Uint8Array.of(0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0, 0x83, 1, 2, 3);

const BVH = `HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
${['Left', 'Right']
  .map(
    (side, at) => `  JOINT ${side}UpLeg
  {
    OFFSET ${9 - 18 * at} 0 0
    CHANNELS 3 Zrotation Yrotation Xrotation
    JOINT ${side}Leg
    {
      OFFSET 0 -44 1
      CHANNELS 1 Xrotation
      JOINT ${side}Foot
      {
        OFFSET 0 -42 -1
        CHANNELS 1 Xrotation
        End Site
        {
          OFFSET 0 -6 15
        }
      }
    }
  }
`,
  )
  .join('')}}
MOTION
Frames: 3
Frame Time: 0.04
0 92 0 1 2 3 0 0 -20 5 0 0 0 20 30 -5
0 93 5 2 3 4 0 1 -10 15 2 0 1 10 40 0
0 92 10 3 4 179 0 2 0 25 4 0 2 0 20 5
`;

/** Whatever opens plays finite poses, and saves to a project that reopens equal. */
function checkProject(project: Project): void {
  for (const sequence of project.sequences) {
    for (const time of [0, sequence.duration / 3, sequence.duration]) {
      ok(poseMatrices(sequence.rig, sampleTime(sequence, time)).every(Number.isFinite), 'A pose is not finite.');
    }
  }
  const saved = writeProject(project);
  deepStrictEqual(writeProject(readProject(saved, 'saved')), saved);
}

/** The conversion is what reads the damaged bytes. What it gives may still be refused, as past a limit. */
function openFbx(bytes: Uint8Array): Check {
  convertFbx(bytes, 'file.fbx');
  return () =>
    importFbx(bytes, 'file.fbx').then(
      ({ sequences }) => checkProject(addSequences(EMPTY_PROJECT, sequences)),
      (error) => ok(error instanceof InputError, error),
    );
}

export const READERS: Readonly<Record<string, () => Reader>> = {
  rot: () => ({
    samples: [
      madeUpRot('HS 4 900 1200'),
      madeUpRot('HI 1 0 0'),
      madeUpRot('GC 2 900 5 3', 26),
      madeUpRot('I 2 900 5 1', 13),
      madeUpRot('IC 2 90 5', 29),
    ].map(encode),
    place: LINE,
    open(bytes): Check {
      const file = readRot(bytes, 'file');
      return () => {
        const sequence = sequenceFromRot(file, 'file');
        deepStrictEqual(writeRot(rotFromSequence(sequence)), writeRot(file));
        checkProject(addSequences(EMPTY_PROJECT, [sequence]));
      };
    },
  }),

  bvh: () => ({
    samples: [encode(BVH)],
    place: LINE,
    open(bytes): Check {
      const { sequences } = importBvh(bytes, 'file.bvh');
      return () => checkProject(addSequences(EMPTY_PROJECT, sequences));
    },
  }),

  fbx: () => ({ samples: [madeUpFlag({ path: 'a.tga', content: TGA }).text()], place: FBX_PLACE, open: openFbx }),

  binaryFbx: () => ({
    samples: [7400, 7700].map((version) => madeUpFlag({ path: 'a.tga', content: TGA }).binary(version)),
    place: FBX_PLACE,
    // It has no checksum of its own.
    reseal: (bytes) => bytes,
    open: openFbx,
  }),

  manikin: () => ({
    samples: [writeProject(everythingProject())],
    place: LINE,
    open(bytes): Check {
      const project = readProject(bytes, 'file');
      return () => checkProject(project);
    },
  }),

  skeleton: () => ({
    samples: [smallSkeletonBytes, buildSkeleton([{ name: '腰', parent: -1 }]).bytes],
    place: BYTE,
    reseal,
    open(bytes): Check {
      const skeleton = openSkeleton(bytes, 'file');
      return () => {
        ok(new Pose(skeleton).locals.every(Number.isFinite), 'The rest pose is not finite.');
        ok(skeleton.names.every((name, bone) => skeleton.findBone(name) === bone && skeleton.parents[bone] < bone));
      };
    },
  }),

  clip: () => ({
    samples: [false, true].map((compress) => buildClip(pinnedSource, { compress })),
    place: BYTE,
    reseal,
    open(bytes): Check {
      const clip = openClip(bytes, 'file');
      return () => {
        const cursor = clip.createCursor();
        for (const time of [0, 0.31, 0.77, 0.1, clip.duration]) {
          const values = [...clip.sampleFloats(time), ...clip.getRootMotion(time, 0.1)];
          if (clip.fits(smallSkeleton)) values.push(...cursor.sample(time, new Pose(smallSkeleton)).locals);
          ok(values.every(Number.isFinite), 'A sample is not finite.');
        }
      };
    },
  }),
};

import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { originOf } from '../../base/math/matrix.ts';
import { spreadFrames, TURN } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { distance } from '../../base/math/vector.ts';
import { formatCount } from '../../base/text.ts';
import { withPath } from '../../edit/path.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { EMPTY_TRACK } from '../../model/sequence/track.ts';
import type { Freedoms } from './channels.ts';
import { fitBone, TOLERANCE, trackOfKeys } from './fit.ts';
import { runsOn, seamGap, settles } from './seam.ts';
import { type Take, type TakeTrack, takeMatrices } from './take.ts';
import { type LiftedTake, liftRootTrack, liftStride } from './takePath.ts';

/** The farthest that any joint of an imported sequence is from where the file puts it. */
export interface ImportError {
  readonly millimetres: number;
  /** As a share of the model's size. */
  readonly share: number;
  /** In mm: how far apart the ends were of a clip that became a cycle. Its last interval closes that, and is not measured. */
  readonly seam?: number;
}

export interface Imported {
  /** At least one, all on the same rig. */
  readonly sequences: readonly Sequence[];
  /** One for each sequence. */
  readonly errors: readonly ImportError[];
  /** A sentence each. */
  readonly warnings: readonly string[];
}

/** Of each kind: spread over the take, and where a curve was strained. */
const MEASURED_INTERVALS = 300;
/** In metres. A cycle's ends that are nearer than this meet. */
const MIN_SEAM = 0.0005;

export function checkKeyCount(keyCount: number, fileName: string): void {
  if (keyCount <= LIMITS.keys) return;
  throw fileError(
    fileName,
    null,
    `its ${formatCount(keyCount)} keys are past the limit of ${formatCount(LIMITS.keys)}.`,
  );
}

/** `joints` turn. Any bone also gets the moves and scales with which some take leaves its rest. */
export function freedomsFor(rig: Rig, joints: readonly number[], takes: readonly Take[], size: number): Freedoms {
  const leaving = (part: 'translation' | 'scale', least: (rest: Vec3) => number): Set<number> => {
    const leaves = (motion: TakeTrack<Vec3> | undefined, rest: Vec3): boolean =>
      motion?.frames.some((frame) =>
        (motion.straight ? [frame] : [frame, frame + 0.4]).some((at) => distance(motion.at(at), rest) > least(rest)),
      ) ?? false;
    return new Set(
      joints.filter((bone) => takes.some((take) => leaves(take.bones[bone]?.[part], rig.bones[bone][part]))),
    );
  };
  return {
    rotate: new Set(joints),
    move: leaving('translation', (rest) => 1e-5 * Math.max(Math.hypot(...rest), size / 100)),
    scale: leaving('scale', (rest) => 2e-5 * Math.hypot(...rest)),
  };
}

/** In counts: how far a channel of a cycle whose ends only nearly meet may end from where it starts. */
const NEAR_ENDS: typeof TOLERANCE = { rotate: TURN / 10, move: Infinity, scale: 3000 };

/** Angles are not wrapped, so a whole turn does not end as it starts. */
function endsWithin(rig: Rig, take: Take, tolerance: typeof TOLERANCE): boolean {
  // Keys as objects are large, so only one bone's are held at a time; `every` stops at the first bone that differs.
  return rig.bones.every((_, bone) =>
    fitBone(rig, bone, take.bones[bone] ?? {}).every(({ channels, keys }) =>
      keys.every(
        (list) => Math.abs(list[0].value - list[list.length - 1].value) <= tolerance[rig.channels[channels[0]].kind],
      ),
    ),
  );
}

/** What travel a take has apart from its pose, and whether it is a cycle that its timing does not call one. */
function readTake(rig: Rig, take: Take, size: number, findsLoops: boolean): { lifted?: LiftedTake; isCycle: boolean } {
  const root = liftRootTrack(rig, take);
  if (loops(take.timing)) return { lifted: root ?? liftStride(rig, take), isCycle: false };
  if (!findsLoops || take.timing.frameCount <= 2) return { lifted: root, isCycle: false };
  if (seamGap(rig, take) < 0.05 * size && endsWithin(rig, take, TOLERANCE)) {
    return { lifted: root, isCycle: !settles(rig, take, size) };
  }
  const lifted = root ?? liftStride(rig, take);
  const inPlace = lifted?.inPlace ?? take;
  const isCycle = runsOn(rig, take, inPlace, size) && endsWithin(rig, inPlace, NEAR_ENDS);
  return { lifted: isCycle ? lifted : root, isCycle };
}

function measure(sequence: Sequence, take: Take, strained: readonly number[], hasSeam: boolean): number {
  const { rig } = sequence;
  const intervals = intervalCount(take.timing);
  const hard = [...new Set(strained)];
  const starts = [
    ...spreadFrames(Math.max(intervals - 1, 0), MEASURED_INTERVALS),
    ...spreadFrames(hard.length - 1, MEASURED_INTERVALS).map((index) => hard[index]),
  ];
  const fractions = intervals > MEASURED_INTERVALS ? [0.17, 0.5] : [0, 0.17, 0.5, 0.83];
  let worst = 0;
  for (const start of new Set(starts)) {
    if (hasSeam && start === intervals - 1) continue;
    for (const frame of intervals === 0 ? [0] : fractions.map((fraction) => start + fraction)) {
      const [ours, theirs] = [poseMatrices(rig, sampleFrame(sequence, frame)), takeMatrices(rig, take, frame)];
      for (let bone = 0; bone < rig.bones.length; bone++) {
        worst = Math.max(worst, distance(originOf(ours, bone), originOf(theirs, bone)));
      }
    }
  }
  return worst;
}

/**
 * A take as a sequence, and how well that follows it. A model's own root track becomes its path.
 * With `findsLoops`, a take whose ends meet, or nearly meet and run on, becomes a cycle, and its stride its path.
 * @param size The model's, in metres.
 */
export function importTake(
  rig: Rig,
  take: Take,
  size: number,
  findsLoops: boolean,
): { sequence: Sequence; error: ImportError } {
  const tracks = rig.channels.map(() => EMPTY_TRACK);
  const strained: number[][] = [];
  const { timing } = take;
  const { lifted, isCycle } = readTake(rig, take, size, findsLoops);
  const inPlace = lifted?.inPlace ?? take;
  const kept = isCycle ? { ...timing, type: 'cycle' as const, frameCount: timing.frameCount - 1 } : timing;
  for (const bone of rig.bones.keys()) {
    for (const fit of fitBone(rig, bone, inPlace.bones[bone] ?? {})) {
      strained.push([...fit.strained]);
      for (const [index, channel] of fit.channels.entries()) {
        tracks[channel] = trackOfKeys(fit.keys[index], kept.frameCount);
      }
    }
  }
  const posed = createSequence(rig, { name: take.name, ...kept, tracks });
  const gap = loops(kept) ? seamGap(rig, inPlace) : 0;
  const hasSeam = gap > MIN_SEAM;
  const metres = measure(posed, inPlace, strained.flat(), hasSeam);
  return {
    sequence: lifted ? { ...withPath(posed, lifted.placements), keepsTravel: true } : posed,
    error: { millimetres: 1000 * metres, share: metres / (size || 1), ...(hasSeam && { seam: 1000 * gap }) },
  };
}

/** What to tell of the clips that became cycles although their ends do not quite meet. */
export function seamWarnings({ sequences, errors }: Pick<Imported, 'sequences' | 'errors'>): string[] {
  const seams = errors.flatMap(({ seam = 0 }, index) =>
    seam >= 1 ? `${JSON.stringify(sequences[index].name)} (${Math.round(seam)} mm apart)` : [],
  );
  return seams.length === 0 ? [] : [`Read as cycles, since their ends nearly meet: ${seams.join(', ')}.`];
}

/** For a file with no animation. */
export function restTake(): Take {
  return { name: 'Rest', timing: { type: 'once', frameCount: 1, duration: 1000, frameDurations: null }, bones: [] };
}

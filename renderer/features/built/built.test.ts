import { createMatrices, type Matrices, originOf } from '@manikin/shared/base/math/matrix';
import { distance } from '@manikin/shared/base/math/vector';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { placementAt } from '@manikin/shared/evaluate/path';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import { rigSkeleton } from '@manikin/shared/formats/clip/source';
import { writeClip } from '@manikin/shared/formats/clip/write';
import { buildClip, openClip } from '@manikin/shared/index';
import { DEFAULT_EXPORT_SETTINGS, type ExportSettings } from '@manikin/shared/model/project/exportSettings';
import { BUILT_IN_RIGS } from '@manikin/shared/model/rig/builtIn';
import { describe, expect, it } from 'vitest';
import { walkSample } from '../../../testing/classic/walk.ts';
import { branchingSkeleton, pinnedSource, smallSkeleton } from '../../../testing/clipSources.ts';
import { pathGraph } from '../../../testing/pathGraph.ts';
import { previewClip } from './clipFile.ts';
import { stagePlayer } from './stagePlayer.ts';

const walk = walkSample();
const { rig } = walk;
const out = createMatrices(rig.bones.length);
const bytesOf = (settings: Partial<ExportSettings>) =>
  writeClip(walk, { ...DEFAULT_EXPORT_SETTINGS, ...settings }, () => {}).bytes;

/** In metres. */
function gapFromSmooth(matrices: Matrices, time: number) {
  const smooth = poseMatrices(rig, sampleTime(walk, time));
  return Math.max(...rig.bones.map((_, bone) => distance(originOf(matrices, bone), originOf(smooth, bone))));
}

describe('the Built preview', () => {
  it.each<Partial<ExportSettings>>([
    {},
    { compress: true, rootMotion: true },
    { additive: 'first' },
    { additive: 'rest' },
  ])('stands where the smooth pose does with %j', (settings) => {
    stagePlayer(walk, bytesOf(settings), { rootMotion: false, inPlace: false, ...settings })(640, out);
    expect(gapFromSmooth(out, 640)).toBeLessThan(0.006);
  });

  it('shows what a low rate loses', () => {
    stagePlayer(walk, bytesOf({ rate: 2 }), DEFAULT_EXPORT_SETTINGS)(250, out);
    expect(gapFromSmooth(out, 250)).toBeGreaterThan(0.05);
  });
});

describe('an opened clip', () => {
  const opened = (settings: Partial<ExportSettings>) =>
    previewClip('Walk.clip', rigSkeleton(rig).skeleton, openClip(bytesOf(settings)), BUILT_IN_RIGS);

  it('plays on the figure that its skeleton was built from', () => {
    const clip = opened({});
    expect(clip.rig).toBe(rig);
    expect(clip.write(640, 640, out)).toEqual({ x: 0, z: 0, heading: 0 });
    expect(gapFromSmooth(out, 640)).toBeLessThan(0.005);
  });

  it('stays in view while its root motion adds up over laps', () => {
    const travel = opened({ rootMotion: true }).write(0, 3 * walk.duration, out);
    expect(travel.z).toBeCloseTo((3 * walk.speed * walk.duration) / 1e6, 3);
    expect(gapFromSmooth(out, 0)).toBeLessThan(0.005);
  });

  it('follows a path that turns, lap after lap', () => {
    const circle = pathGraph(rig).sequences[1];
    const { bytes } = writeClip(circle, { ...DEFAULT_EXPORT_SETTINGS, rootMotion: true }, () => {});
    const place = previewClip('Circle.clip', rigSkeleton(rig).skeleton, openClip(bytes), BUILT_IN_RIGS).write(
      300,
      5100,
      out,
    );
    expect(Object.values(place)).toEqual(
      Object.values(placementAt(circle, 5100)).map((part) => expect.closeTo(part, 2)),
    );
    const smooth = poseMatrices(rig, sampleTime(circle, 300));
    expect(distance(originOf(out, 5), originOf(smooth, 5))).toBeLessThan(0.002);
  });

  it("is refused past the editor's limit on bones", () => {
    expect(() => previewClip('big.skeleton', branchingSkeleton(1025), null, [])).toThrow(
      'big.skeleton: its 1,025 bones',
    );
  });

  it('plays on bare bones where its skeleton is not known, and an additive one over their rest', () => {
    const additive = openClip(buildClip({ ...pinnedSource, rootMotion: undefined, additive: 'first' }));
    const clip = previewClip('other.clip', smallSkeleton, additive, BUILT_IN_RIGS);
    clip.write(500, 500, out);
    expect([clip.rig.look.kind, clip.rig.bones[1].name, originOf(out, 1)]).toEqual(['bones', 'a', [2, 2, 3]]);
  });
});

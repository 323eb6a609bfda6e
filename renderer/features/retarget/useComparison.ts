import { createMatrices } from '@manikin/shared/base/math/matrix';
import { moveBetween } from '@manikin/shared/base/math/placement';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import { poseMatrices, restOrigins } from '@manikin/shared/evaluate/kinematics/forward';
import { placementAt } from '@manikin/shared/evaluate/path';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { retargetScale } from '@manikin/shared/tools/retarget/retarget';
import { useEffect, useMemo, useRef } from 'react';
import { Matrix4, Vector3 } from 'three';
import { framePoints, viewCamera, viewSize } from '../../editor/camera.ts';
import { type CompanionFigure, useCompanion } from '../../editor/companion.ts';
import { standAt } from '../../editor/floor.ts';
import { releaseStage, setPoseSource, suspendPlayback } from '../../editor/playback.ts';
import type { PoseSource } from '../../editor/poseSource.ts';
import { stage } from '../../editor/stage.ts';

const OWNER = 'retarget preview';
/** As a share of its height: the least room that a figure gets to either side, for its stride. */
const MIN_HALF_WIDTH = 0.32;

/** How far a rig reaches from its middle along a level direction, in metres. */
function halfWidth(rig: Rig, way: Vector3): number {
  const reaches = restOrigins(rig).map(([x, , z]) => Math.abs(x * way.x + z * way.z));
  return Math.max(...reaches, MIN_HALF_WIDTH * standingHeight(rig));
}

/**
 * The source on the left, scaled to the target's legs so that both keep pace on one floor.
 * @param onSize Told the room that the two take up across the view, in metres.
 */
function comparison(
  source: Sequence,
  result: Sequence,
  companion: CompanionFigure,
  onSize: (width: number, height: number) => void,
): PoseSource {
  const size = retargetScale(source.rig, result.rig);
  const pace = source.duration / (result.duration || 1);
  return {
    owner: OWNER,
    label: `${source.rig.name} (left) and ${result.rig.name}`,
    rig: result.rig,
    timing: { duration: result.frameCount > 1 ? result.duration : 0, loops: loops(result) },
    write(out, timeMs, elapsedMs): void {
      poseMatrices(result.rig, sampleTime(result, timeMs), out);
      poseMatrices(source.rig, sampleTime(source, pace * timeMs), companion.matrices);
      const ours = placementAt(result, elapsedMs);
      const theirs = placementAt(source, pace * elapsedMs);
      standAt(ours, loops(result));
      const { x, z, heading } = moveBetween(ours, { ...theirs, x: size * theirs.x, z: size * theirs.z });
      companion.placement
        .makeRotationY(heading)
        .scale(new Vector3(size, size, size))
        .setPosition(x, 0, z);
      companion.placement.premultiply(stage.placement);

      const right = new Vector3(1, 0, 0).applyQuaternion(viewCamera().quaternion).setY(0).normalize();
      const [left, own] = [size * halfWidth(source.rig, right), halfWidth(result.rig, right)];
      stage.placement.premultiply(new Matrix4().makeTranslation(right.clone().multiplyScalar(left)));
      companion.placement.premultiply(new Matrix4().makeTranslation(right.multiplyScalar(-own)));
      onSize(2 * (left + own), Math.max(standingHeight(result.rig), size * standingHeight(source.rig)));
    },
    stopped: () => useCompanion.setState({ companion: null }),
  };
}

/** Plays a sequence and its retargeted copy side by side in the viewport, and keeps both in view. */
export function useComparison(source: Sequence, result: Sequence | undefined): void {
  const framed = useRef('');
  const { rig } = source;
  const companion = useMemo(
    () => ({ rig, matrices: createMatrices(rig.bones.length), placement: new Matrix4() }),
    [rig],
  );
  useEffect(() => {
    const resume = suspendPlayback();
    return () => {
      releaseStage(OWNER);
      resume();
    };
  }, []);
  useEffect(() => {
    if (!result) {
      framed.current = '';
      releaseStage(OWNER);
      return;
    }
    const frame = (width: number, height: number): void => {
      const span = Math.max(height, (width * viewSize.y) / viewSize.x);
      const framing = `${result.rig.id} ${span.toPrecision(3)}`;
      if (framed.current === framing) return;
      framed.current = framing;
      // After the viewport has framed the new rig by itself.
      queueMicrotask(() => framePoints([[0, height / 2, 0]], 0.68 * span));
    };
    setPoseSource(comparison(source, result, companion, frame));
    useCompanion.setState({ companion });
  }, [source, result, companion]);
}

import { spreadFrames } from '@manikin/shared/base/math/scalar';
import type { Vec3 } from '@manikin/shared/base/math/vector';
import { origins, poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import { standingHeight } from '@manikin/shared/model/rig/shape';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Box3, Vector3 } from 'three';
import { framePoints } from './camera.ts';

/** Widens the view where a sequence's travel, or its model's meshes, reach well beyond the bones that it was framed by. */
export function frameAllOf(sequence: Sequence, meshes: readonly Vec3[] = []): void {
  const { rig } = sequence;
  const joints = spreadFrames(sequence.frameCount - 1, 24).flatMap((frame) =>
    origins(rig, poseMatrices(rig, sampleFrame(sequence, frame))),
  );
  const { min, max } = new Box3().setFromPoints([...joints, ...meshes].map((point) => new Vector3(...point)));
  const height = standingHeight(rig);
  if (max.y > 1.1 * height || Math.max(max.x - min.x, max.z - min.z) > 2 * height)
    framePoints([min.toArray(), max.toArray()], 0);
}

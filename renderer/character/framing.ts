import { poseMatrices } from '@manikin/shared/kinematics/forward';
import { spreadFrames } from '@manikin/shared/math/scalar';
import type { Vec3 } from '@manikin/shared/math/vector';
import { standingHeight } from '@manikin/shared/rig/shape';
import { origins } from '@manikin/shared/rigging/skeleton';
import { sampleFrame } from '@manikin/shared/sequence/sample';
import type { Sequence } from '@manikin/shared/sequence/sequence';
import { Box3, Vector3 } from 'three';
import { framePoints } from '../viewport/camera.ts';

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

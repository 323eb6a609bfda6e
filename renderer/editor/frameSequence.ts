import { spreadFrames } from '@manikin/shared/base/math/scalar';
import type { Vec3 } from '@manikin/shared/base/math/vector';
import { subtract, ZERO } from '@manikin/shared/base/math/vector';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import { origins, poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { rolesOf } from '@manikin/shared/evaluate/kinematics/roles';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Box3, Vector3 } from 'three';
import { framePoints } from './camera.ts';

/** Widens the view where a sequence's leaps, or its model's meshes, reach well beyond the bones that it was framed by. */
export function frameAllOf(sequence: Sequence, meshes: readonly Vec3[] = []): void {
  const { rig } = sequence;
  const joints = spreadFrames(sequence.frameCount - 1, 24).flatMap((frame) => {
    const places = origins(rig, poseMatrices(rig, sampleFrame(sequence, frame)));
    // The camera follows the hips over the floor.
    const [x, , z] = places[rolesOf(rig).pelvis] ?? ZERO;
    return places.map((place) => subtract(place, [x, 0, z]));
  });
  const { min, max } = new Box3().setFromPoints([...joints, ...meshes].map((point) => new Vector3(...point)));
  const height = standingHeight(rig);
  if (max.y > 1.1 * height || Math.max(max.x - min.x, max.z - min.z) > 2 * height)
    framePoints([min.toArray(), max.toArray()], 0);
}

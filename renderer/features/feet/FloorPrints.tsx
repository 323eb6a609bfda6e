import { placedPoint } from '@manikin/shared/base/math/placement';
import { wrap } from '@manikin/shared/base/math/scalar';
import { subtract, type Vec3 } from '@manikin/shared/base/math/vector';
import { memoize } from '@manikin/shared/base/memoize';
import { steadyPlacement, travels } from '@manikin/shared/evaluate/path';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { contactPlace } from '@manikin/shared/model/rig/skin';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { footprintsOf } from '@manikin/shared/tools/feet/footprints';
import { legsOf, sizeOf } from '@manikin/shared/tools/feet/legs';
import { SLIP_TARGET } from '@manikin/shared/tools/feet/slip';
import { useFrame } from '@react-three/fiber';
import { type ReactNode, useMemo, useRef } from 'react';
import { type BufferGeometry, Color, type InstancedMesh, Object3D, Shape, ShapeGeometry } from 'three';
import { toWorld } from '../../editor/camera.ts';
import { elapsedIn, useFloor } from '../../editor/floor.ts';
import { poseSource } from '../../editor/playback.ts';
import type { PoseSource } from '../../editor/poseSource.ts';
import { shownSequence, stage } from '../../editor/stage.ts';
import { colour } from '../../ui/colours.ts';
import { measuredSequence } from './measured.ts';
import { Trail } from './trail.ts';

const MAX_PRINTS = 12;
/** In metres, for a person. */
const MIN_PRINT_LENGTH = 0.08;

/** A sole 1 long, pointing along +Z. */
function soleGeometry(): BufferGeometry {
  const outline = new Shape().absarc(0, 0.37, 0.13, 0, Math.PI).absellipse(0, -0.26, 0.18, 0.24, Math.PI, 2 * Math.PI);
  return new ShapeGeometry(outline, 6).rotateX(-Math.PI / 2);
}

const placing = new Object3D();
const [ink, paper] = [new Color(), new Color()];

/** Lays one print, fainter with age. Its centre is on the floor, and `along` goes from heel to toe. */
function layPrint(mesh: InstancedMesh, rig: Rig, age: number, [x, , z]: Vec3, along: Vec3, tint: string): void {
  const ground = (share: number): number =>
    poseSource()?.groundHeight?.(x + share * along[0], z + share * along[2]) ?? 0;
  placing.position.set(x + stage.floorShift.x, ground(0) + 0.002, z + stage.floorShift.y);
  const slope = Math.atan2(ground(-0.05) - ground(0.05), 0.1 * Math.hypot(along[0], along[2]));
  placing.rotation.set(Math.abs(slope) < 1 ? slope : 0, Math.atan2(along[0], along[2]), 0, 'YXZ');
  placing.scale.setScalar(Math.max(1.08 * Math.hypot(...along), MIN_PRINT_LENGTH * sizeOf(rig)));
  placing.updateMatrix();
  mesh.setMatrixAt(age, placing.matrix);
  mesh.setColorAt(age, ink.set(tint).lerp(paper.set(colour('line')), 1 - 0.6 ** age));
  mesh.instanceMatrix.needsUpdate = true;
  if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
}

const trailOf = memoize((_: PoseSource) => new Trail(MAX_PRINTS));

/** Lays the prints that a drive or a mix has left so far, and gives their number. */
function layTrail(mesh: InstancedMesh, source: PoseSource): number {
  const { rig } = source;
  const shift: Vec3 = [stage.floorShift.x, 0, stage.floorShift.y];
  const trail = trailOf(source);
  trail.follow(
    legsOf(rig).map(({ contacts }) =>
      contacts.map((contact): Vec3 => {
        const [x, y, z] = subtract(toWorld(contactPlace(stage.matrices, contact)), shift);
        return [x, y - (source.groundHeight?.(x, z) ?? 0), z];
      }),
    ),
  );
  for (const [age, { leg, centre, along }] of trail.prints.entries()) {
    layPrint(mesh, rig, age, centre, along, colour(legsOf(rig)[leg].side));
  }
  return trail.prints.length;
}

/** Lays a sequence's latest prints, and gives their number. A stance that slips leaves a red one. */
function layPrints(mesh: InstancedMesh, sequence: Sequence): number {
  const { rig, duration } = sequence;
  const prints = footprintsOf(sequence);
  const elapsed = elapsedIn(sequence);
  const laps = loops(sequence) ? Math.floor(elapsed / duration) : 0;
  const latest = prints.findLastIndex(({ time }) => time <= elapsed - laps * duration);
  const count = Math.min(
    MAX_PRINTS,
    loops(sequence) ? prints.length * (travels(sequence) ? MAX_PRINTS : 1) : latest + 1,
  );
  for (let age = 0; age < count; age++) {
    const { centre, along, stance } = prints[wrap(latest - age, prints.length)];
    const lap = laps + Math.floor((latest - age) / prints.length);
    const laid = steadyPlacement(sequence, lap * duration);
    const tint = colour(stance.slip >= SLIP_TARGET ? 'danger' : rig.limbs[stance.limb].side);
    layPrint(mesh, rig, age, placedPoint(laid, centre), placedPoint({ ...laid, x: 0, z: 0 }, along), tint);
  }
  return count;
}

/** The footprints that the figure leaves. */
export function FloorPrints(): ReactNode {
  const mesh = useRef<InstancedMesh>(null);
  const geometry = useMemo(soleGeometry, []);
  const colours = useMemo(() => new Float32Array(3 * MAX_PRINTS), []);
  useFrame(() => {
    if (!mesh.current) return;
    const { mode, footprints } = useFloor.getState();
    const source = poseSource();
    if (source) {
      mesh.current.count =
        footprints && mode !== 'still' && source.rig === stage.rig ? layTrail(mesh.current, source) : 0;
      return;
    }
    const sequence = shownSequence() && measuredSequence();
    const isShown = sequence && footprints && (mode !== 'still' || !travels(sequence));
    mesh.current.count = isShown ? layPrints(mesh.current, sequence) : 0;
  });
  return (
    <instancedMesh ref={mesh} name="footprints" args={[geometry, undefined, MAX_PRINTS]} frustumCulled={false}>
      <instancedBufferAttribute attach="instanceColor" args={[colours, 3]} />
      <meshBasicMaterial transparent opacity={0.5} depthWrite={false} />
    </instancedMesh>
  );
}

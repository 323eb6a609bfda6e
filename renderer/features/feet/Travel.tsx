import { wrap } from '@manikin/shared/base/math/scalar';
import { standingHeight } from '@manikin/shared/model/rig/shape';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { footprintsOf } from '@manikin/shared/tools/feet/footprints';
import { sizeOf } from '@manikin/shared/tools/feet/legs';
import { SLIP_TARGET } from '@manikin/shared/tools/feet/slip';
import { useFrame } from '@react-three/fiber';
import { type ReactNode, useMemo, useRef } from 'react';
import { type BufferGeometry, Color, type InstancedMesh, Object3D, Shape, ShapeGeometry } from 'three';
import { playhead, playheadTime } from '../../editor/playback.ts';
import { FRAME_ORDER, shownSequence, stage } from '../../editor/stage.ts';
import { colour } from '../../ui/colours.ts';
import { measuredSequence } from './measured.ts';
import { useFloor } from './state.ts';

const MOST_PRINTS = 12;
/** A travelling loop crosses this many of the figure's heights, and then comes in again from behind. */
const RUNWAY = 2;
/** In metres, for a person. */
const LEAST_PRINT = 0.08;

/** A sole 1 long, pointing along +Z. */
function soleGeometry(): BufferGeometry {
  const outline = new Shape().absarc(0, 0.37, 0.13, 0, Math.PI).absellipse(0, -0.26, 0.18, 0.24, Math.PI, 2 * Math.PI);
  return new ShapeGeometry(outline, 6).rotateX(-Math.PI / 2);
}

/** The ms played, counting a loop's laps. */
function elapsedIn(sequence: Sequence): number {
  return playhead.getState().laps * sequence.duration + playheadTime();
}

function placeFigureAndFloor(): void {
  const sequence = shownSequence();
  const { mode } = useFloor.getState();
  if (!sequence || sequence.rig.body < 0 || mode === 'still') return;
  const travelled = (sequence.speed * elapsedIn(sequence)) / 1e6;
  const runway = RUNWAY * standingHeight(sequence.rig);
  const wrapped = loops(sequence) ? wrap(travelled + runway / 2, runway) - runway / 2 : travelled;
  const position = mode === 'travel' ? wrapped : 0;
  stage.placement.makeTranslation(0, 0, position);
  stage.floorShift.set(0, position - travelled);
}

const placing = new Object3D();
const [ink, paper] = [new Color(), new Color()];

/** Lays the latest prints, fainter with age, and gives their number. A stance that slips leaves a red one. */
function layPrints(mesh: InstancedMesh, sequence: Sequence): number {
  const { rig, speed, duration } = sequence;
  const prints = footprintsOf(sequence);
  const elapsed = elapsedIn(sequence);
  const laps = loops(sequence) ? Math.floor(elapsed / duration) : 0;
  const latest = prints.findLastIndex(({ time }) => time <= elapsed - laps * duration);
  const count = Math.min(MOST_PRINTS, loops(sequence) ? prints.length * (speed === 0 ? 1 : MOST_PRINTS) : latest + 1);
  for (let age = 0; age < count; age++) {
    const { centre, along, stance } = prints[wrap(latest - age, prints.length)];
    const lap = laps + Math.floor((latest - age) / prints.length);
    placing.position.set(centre[0], 0.001, centre[2] + (lap * speed * duration) / 1e6 + stage.floorShift.y);
    placing.rotation.y = Math.atan2(along[0], along[2]);
    placing.scale.setScalar(Math.max(1.08 * Math.hypot(...along), LEAST_PRINT * sizeOf(rig)));
    placing.updateMatrix();
    mesh.setMatrixAt(age, placing.matrix);
    ink.set(colour(stance.slip >= SLIP_TARGET ? 'danger' : rig.limbs[stance.limb].side));
    mesh.setColorAt(age, ink.lerp(paper.set(colour('line')), 1 - 0.6 ** age));
  }
  mesh.instanceMatrix.needsUpdate = true;
  if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  return count;
}

/** Moves the floor or the figure at the sequence's speed, and leaves footprints. */
export function Travel(): ReactNode {
  const mesh = useRef<InstancedMesh>(null);
  const geometry = useMemo(soleGeometry, []);
  const colours = useMemo(() => new Float32Array(3 * MOST_PRINTS), []);
  useFrame(placeFigureAndFloor, FRAME_ORDER.place);
  useFrame(() => {
    if (!mesh.current) return;
    const { mode, footprints } = useFloor.getState();
    const sequence = shownSequence() && measuredSequence();
    const isShown = sequence && footprints && (mode !== 'still' || sequence.speed === 0);
    mesh.current.count = isShown ? layPrints(mesh.current, sequence) : 0;
  });
  return (
    <instancedMesh ref={mesh} name="footprints" args={[geometry, undefined, MOST_PRINTS]} frustumCulled={false}>
      <instancedBufferAttribute attach="instanceColor" args={[colours, 3]} />
      <meshBasicMaterial transparent opacity={0.5} depthWrite={false} />
    </instancedMesh>
  );
}

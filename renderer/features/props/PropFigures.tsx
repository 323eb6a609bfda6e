import { messageOf } from '@manikin/shared/base/errors';
import { createMatrices, MATRIX_SIZE } from '@manikin/shared/base/math/matrix';
import { memoize } from '@manikin/shared/base/memoize';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { propPlace } from '@manikin/shared/evaluate/props';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { PropModel } from '@manikin/shared/model/sequence/prop';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { useFrame } from '@react-three/fiber';
import { type ReactNode, useEffect, useState } from 'react';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { useEditor } from '../../editor/createStore.ts';
import { notify } from '../../editor/notices.ts';
import { playhead } from '../../editor/playback.ts';
import { activeSequence } from '../../editor/selection.ts';
import { redraw, shownSequence, stage } from '../../editor/stage.ts';
import { type Character, loadModel } from '../character/index.ts';

function matrixAt(sequence: Sequence, index: number, frame: number): Matrix4 {
  const { position, rotation } = propPlace(sequence, index, frame);
  const size = new Vector3().setScalar(sequence.props[index].scale);
  return new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), size);
}

/** How each prop sits on its first bone at frame 0. Null for one on the ground. */
const seatsOf = memoize((sequence: Sequence): (Matrix4 | null)[] => {
  const { rig, props } = sequence;
  const pose = poseMatrices(rig, sampleFrame(sequence, 0), createMatrices(rig.bones.length));
  return props.map(({ bone }, index) =>
    bone === null
      ? null
      : new Matrix4()
          .fromArray(pose, bone * MATRIX_SIZE)
          .invert()
          .multiply(matrixAt(sequence, index, 0)),
  );
});

/** In stage space. While a mix or a drive has the figure, the active sequence's props stay on their first bones. */
function shownMatrix(index: number): Matrix4 | null {
  const sequence = activeSequence();
  const prop = sequence?.props[index];
  if (!sequence || !prop || stage.rig !== sequence.rig) return null;
  if (shownSequence()) return matrixAt(sequence, index, playhead.getState().frame);
  const seat = seatsOf(sequence)[index];
  return seat && new Matrix4().fromArray(stage.matrices, (prop.bone ?? 0) * MATRIX_SIZE).multiply(seat);
}

function PropFigure({ model, index }: { readonly model: PropModel; readonly index: number }): ReactNode {
  const [loaded, setLoaded] = useState<Character>();
  useEffect(() => {
    const loading = loadModel({ glb: model.glb, nodes: [] });
    loading.then(setLoaded, (error) => notify(`${model.name} cannot be drawn: ${messageOf(error)}`, 'warning'));
    return () =>
      void loading.then(
        (each) => each.dispose(),
        () => {},
      );
  }, [model]);
  useEffect(() => loaded && redraw(), [loaded]);
  useFrame(() => {
    if (!loaded) return;
    const matrix = shownMatrix(index);
    loaded.object.visible = matrix !== null;
    if (matrix) loaded.object.matrix.copy(matrix);
  });
  return loaded && <primitive object={loaded.object} name="prop" matrixAutoUpdate={false} />;
}

export function PropFigures(): ReactNode {
  const props = useEditor(() => activeSequence()?.props);
  return [...(props?.entries() ?? [])].map(([index, { model }]) => (
    <PropFigure key={`${index} ${model.id}`} model={model} index={index} />
  ));
}

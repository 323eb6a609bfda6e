import { messageOf } from '@manikin/shared/base/errors';
import { memoize } from '@manikin/shared/base/memoize';
import type { RigModel } from '@manikin/shared/model/rig/model';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { useFrame } from '@react-three/fiber';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Box3 } from 'three';
import { matricesOnStage } from '../../editor/companion.ts';
import { frameAllOf } from '../../editor/frameSequence.ts';
import { notify } from '../../editor/notices.ts';
import { playheadTime } from '../../editor/playback.ts';
import { redraw, shownSequence } from '../../editor/stage.ts';
import { type Character, loadCharacter } from './character.ts';

/** Null for a model that cannot be drawn. Its bones still are. */
const characterOf = memoize(
  (model: RigModel): Promise<Character | null> =>
    loadCharacter(model).catch((error) => {
      notify(`The model's meshes cannot be drawn: ${messageOf(error)}`, 'warning');
      return null;
    }),
);

export default function ModelFigure({ rig }: { readonly rig: Rig }): ReactNode {
  const model = rig.look.kind === 'model' ? rig.look.model : undefined;
  const [loaded, setLoaded] = useState<{ model: RigModel; character: Character | null }>();
  const framed = useRef<Character>(null);
  const character = loaded?.model === model ? loaded?.character : null;

  useEffect(() => {
    let isWanted = true;
    if (model) void characterOf(model).then((result) => isWanted && setLoaded({ model, character: result }));
    return () => {
      isWanted = false;
    };
  }, [model]);
  useEffect(() => {
    redraw();
    return () => character?.dispose();
  }, [character]);
  useFrame(() => {
    const matrices = matricesOnStage(rig);
    if (!matrices) return;
    const sequence = shownSequence();
    character?.morph(sequence?.modelAnimation, sequence ? playheadTime() / (sequence.duration || 1) : 0);
    character?.pose(rig, matrices);
    if (!character || !sequence || framed.current === character) return;
    framed.current = character;
    const { min, max } = new Box3().setFromObject(character.object, true);
    frameAllOf(sequence, min.x <= max.x ? [min.toArray(), max.toArray()] : []);
  });
  return character && <primitive object={character.object} />;
}

import { transformPoint } from '@manikin/shared/base/math/matrix';
import { endPoint } from '@manikin/shared/model/rig/limb';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { channelsByBone, limbOf } from '@manikin/shared/model/rig/structure';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { type Handle, HandleSheet } from '../../editor/handles/HandleSheet.tsx';
import { dotPath } from '../../editor/handles/shapes.ts';
import { selectedBone } from '../../editor/selection.ts';
import { shownSequence, shownValues, stage } from '../../editor/stage.ts';
import { AXIS_TOKENS } from '../../ui/colours.ts';
import { poleHandles } from '../holds/index.ts';
import { dragArrow, dragBody, dragLimbEnd, dragRing } from './handleDrags.ts';
import { arrowPath, handleOrigin, ringPaths } from './handleShapes.ts';
import { usePosing } from './state.ts';

function jointHandles(rig: Rig, bone: number): Handle[] {
  return (channelsByBone(rig)[bone] ?? []).flatMap((channel): Handle[] => {
    const { kind, name, axis } = rig.channels[channel];
    const look = { name, colourToken: AXIS_TOKENS[axis] };
    if (kind === 'rotate') {
      return [
        {
          kind: 'ring',
          ...look,
          paths: () => ringPaths(rig, channel, shownValues(), stage.matrices),
          drag: (down) => dragRing(down, channel),
        },
      ];
    }
    if (kind === 'scale') return [];
    return [
      {
        kind: 'arrow',
        ...look,
        paths: () => [arrowPath(rig, channel, stage.matrices)],
        drag: (down) => dragArrow(down, channel),
      },
    ];
  });
}

/** The selected bone's arrows, its limb's pole, and grips on the hands, the feet and the body. */
function moveHandles(rig: Rig, bone: number): Handle[] {
  const limbGrips = rig.limbs.map(
    (limb): Handle => ({
      kind: 'grip',
      name: limb.name,
      colourToken: limb.side,
      paths: () => [dotPath(transformPoint(stage.matrices, limb.end, endPoint(limb).point))],
      drag: (down) => dragLimbEnd(down, limb),
    }),
  );
  const bodyGrip: Handle = {
    kind: 'grip',
    name: 'Body',
    colourToken: 'accent',
    paths: () => [dotPath(handleOrigin(rig, rig.body, stage.matrices))],
    drag: dragBody,
  };
  // From the side the right limbs are in front, so their grips go on top.
  const grips = [
    ...(rig.body < 0 ? [] : [bodyGrip]),
    ...limbGrips.toSorted((a, b) => a.colourToken.localeCompare(b.colourToken)),
  ];
  return [
    ...jointHandles(rig, bone).filter(({ kind }) => kind === 'arrow'),
    ...poleHandles(rig, limbOf(rig, bone)),
    ...grips,
  ];
}

export function Handles(): ReactNode {
  const rig = useEditor(() => shownSequence()?.rig);
  const bone = useEditor(selectedBone);
  const { tool } = usePosing();
  const handles = rig ? (tool === 'rotate' ? jointHandles : moveHandles)(rig, bone) : [];

  return <HandleSheet handles={handles} isCurrent={() => shownSequence()?.rig === rig && stage.rig === rig} />;
}

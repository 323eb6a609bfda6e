import { fromAxisAngle, rotate } from '@manikin/shared/base/math/quaternion';
import { AXES, AXIS_NAMES, type Axis, scale, UNIT_VECTORS } from '@manikin/shared/base/math/vector';
import { moveProp, type PropAt, turnProp } from '@manikin/shared/edit/props';
import { propPlace } from '@manikin/shared/evaluate/props';
import type { Anchor } from '@manikin/shared/model/sequence/hold';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { ReactNode, PointerEvent as ReactPointerEvent } from 'react';
import { metresPerPixel } from '../../editor/camera.ts';
import { useEditor } from '../../editor/createStore.ts';
import { holdScene } from '../../editor/floor.ts';
import { alongOnScreen, offsetFollower, turnFollower } from '../../editor/handles/followers.ts';
import { type Handle, HandleSheet } from '../../editor/handles/HandleSheet.tsx';
import { arrowAlong, dotPath, ringAround } from '../../editor/handles/shapes.ts';
import { playhead } from '../../editor/playback.ts';
import { selectedProp } from '../../editor/selectedProp.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { shownSequence } from '../../editor/stage.ts';
import { AXIS_TOKENS } from '../../ui/colours.ts';
import { fineWithShift, startDrag } from '../../ui/drag.ts';
import { usePosing } from '../posing/index.ts';
import { propAt } from './state.ts';

const RING_PX = 50;
const RING_GAP_PX = 6;

type Change = (sequence: Sequence, event: PointerEvent, dx: number, dy: number) => Sequence;

/** `prepare` gets the prop's place in stage space, on the frame that is edited. */
function dragging(
  verb: string,
  prepare: (down: ReactPointerEvent, at: PropAt, place: Anchor) => Change,
): Handle['drag'] {
  return (down) => {
    const [sequence, index] = [activeSequence(), selectedProp()];
    if (!sequence || index < 0 || down.button !== 0) return;
    const release = holdScene();
    const at = propAt(sequence, index);
    const change = prepare(down, at, propPlace(sequence, index, at.frame));
    const label = `${verb} ${sequence.props[index].name}`;
    startDrag(down, {
      cursor: 'grabbing',
      move: (event, dx, dy) => editActive(label, (each) => change(each, event, dx, dy)),
      end: release,
    });
  };
}

function fromProp(draw: (place: Anchor) => ReturnType<Handle['paths']>): Handle['paths'] {
  return () => {
    const [sequence, index] = [shownSequence(), selectedProp()];
    return sequence && index >= 0 ? draw(propPlace(sequence, index, playhead.getState().frame)) : [''];
  };
}

function ring(axis: Axis): Handle {
  const radiusAt = ({ position }: Anchor): number => metresPerPixel(position) * (RING_PX + axis * RING_GAP_PX);
  return {
    kind: 'ring',
    name: `Prop turn ${AXIS_NAMES[axis]}`,
    colourToken: AXIS_TOKENS[axis],
    paths: fromProp((place) => ringAround(place.position, rotate(place.rotation, UNIT_VECTORS[axis]), radiusAt(place))),
    drag: dragging('Turn', (down, at, place) => {
      const about = rotate(place.rotation, UNIT_VECTORS[axis]);
      const [turned, fine] = [turnFollower(down, place.position, about, radiusAt(place)), fineWithShift()];
      return (sequence, event, dx, dy) =>
        turnProp(sequence, at, fromAxisAngle(about, fine(turned(event, dx, dy), event)));
    }),
  };
}

function arrow(axis: Axis): Handle {
  return {
    kind: 'arrow',
    name: `Prop move ${AXIS_NAMES[axis]}`,
    colourToken: AXIS_TOKENS[axis],
    paths: fromProp(({ position, rotation }) => [arrowAlong(position, rotate(rotation, UNIT_VECTORS[axis]))]),
    drag: dragging('Move', (_, at, { position, rotation }) => {
      const direction = rotate(rotation, UNIT_VECTORS[axis]);
      const [metres, fine] = [alongOnScreen(position, direction), fineWithShift()];
      return (sequence, event, dx, dy) => moveProp(sequence, at, scale(direction, fine(metres(dx, dy), event)));
    }),
  };
}

const GRIP: Handle = {
  kind: 'grip',
  name: 'Prop',
  colourToken: 'good',
  paths: fromProp(({ position }) => [dotPath(position)]),
  drag: dragging('Move', (down, at, { position }) => {
    const follow = offsetFollower(down, position);
    return (sequence, event, dx, dy) => moveProp(sequence, at, follow(event, dx, dy));
  }),
};

const HANDLES = { rotate: AXES.map(ring), move: [...AXES.map(arrow), GRIP] };

/** The current tool's handles, on the selected prop's own axes. */
export function PropHandles(): ReactNode {
  const isShown = useEditor(() => shownSequence() !== undefined && selectedProp() >= 0);
  const { tool } = usePosing();
  return isShown && <HandleSheet handles={HANDLES[tool]} />;
}

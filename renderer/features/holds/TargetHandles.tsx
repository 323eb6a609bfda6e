import { AXES, AXIS_NAMES, UNIT_VECTORS, UP, type Vec3 } from '@manikin/shared/base/math/vector';
import { heldPlace, holdTarget } from '@manikin/shared/evaluate/holds';
import { holdAtFrame, holdsAt } from '@manikin/shared/evaluate/holdTimes';
import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import { isFoothold } from '@manikin/shared/model/sequence/hold';
import type { ReactNode } from 'react';
import { metresPerPixel, toScreen } from '../../editor/camera.ts';
import { useEditor } from '../../editor/createStore.ts';
import { type Handle, HandleSheet } from '../../editor/handles/HandleSheet.tsx';
import { arrowAlong, dotPath, pathThrough, ringAround } from '../../editor/handles/shapes.ts';
import { playhead, playheadTime } from '../../editor/playback.ts';
import { selectedHold } from '../../editor/selectedHold.ts';
import { selectedBone } from '../../editor/selection.ts';
import { shownSequence, shownValues, stage } from '../../editor/stage.ts';
import { AXIS_TOKENS } from '../../ui/colours.ts';
import { poleHandles } from './poleHandles.ts';
import { dragTarget, dragTargetAlong, dragTargetHeading, HEADING_RING_PX } from './targetDrags.ts';

/** From a target to the corners of its diamond, which shows round a limb's grip. */
const MARK_PX = 13;

function diamondPath(point: Vec3): string {
  const [x, y] = toScreen(point).map((part) => Math.round(10 * part) / 10);
  return `M${x - MARK_PX} ${y}L${x} ${y - MARK_PX}L${x + MARK_PX} ${y}L${x} ${y + MARK_PX}Z`;
}

function ringPath(centre: Vec3): string {
  return ringAround(centre, UP, HEADING_RING_PX * metresPerPixel(centre)).join('');
}

/** A diamond on each target that is at work, with a line from a joint that is not on it. Footholds have footprints. */
const MARKS: Handle = {
  kind: 'mark',
  name: 'Targets',
  colourToken: 'warning',
  paths(): [string] {
    const sequence = shownSequence();
    const marked = sequence
      ? holdsAt(sequence, playheadTime()).filter(({ timed }) => !isFoothold(sequence.rig, timed.hold))
      : [];
    if (!sequence || marked.length === 0) return [''];
    const poser = new Poser(sequence.rig, shownValues());
    const marks = marked.map((active) => {
      const { position } = holdTarget(sequence, poser, active);
      return diamondPath(position) + pathThrough([position, heldPlace(poser, active.timed.hold)]);
    });
    return [marks.join('')];
  },
};

/** Draws from the selected hold's target, wherever the playhead is. */
function fromTarget(draw: (place: Vec3) => string): Handle['paths'] {
  return () => {
    const [sequence, index] = [shownSequence(), selectedHold()];
    if (!sequence || index < 0) return [''];
    const active = holdAtFrame(sequence, index, playhead.getState().frame);
    return [draw(holdTarget(sequence, new Poser(sequence.rig, shownValues()), active).position)];
  };
}

function targetHandles(index: number, isOnGround: boolean): Handle[] {
  const heading: Handle = {
    kind: 'ring',
    name: 'Target heading',
    colourToken: 'axis-y',
    paths: fromTarget(ringPath),
    drag: (down) => dragTargetHeading(down, index),
  };
  const arrows = AXES.map(
    (axis): Handle => ({
      kind: 'arrow',
      name: `Target ${AXIS_NAMES[axis]}`,
      colourToken: AXIS_TOKENS[axis],
      paths: fromTarget((place) => arrowAlong(place, UNIT_VECTORS[axis])),
      drag: (down) => dragTargetAlong(down, index, UNIT_VECTORS[axis]),
    }),
  );
  const grip: Handle = {
    kind: 'grip',
    name: 'Target',
    colourToken: 'warning',
    paths: fromTarget(dotPath),
    drag: (down) => dragTarget(down, index),
  };
  return [...(isOnGround ? [heading] : []), ...arrows, grip];
}

/** The targets of the holds at work, and handles on the selected one. */
export function TargetHandles(): ReactNode {
  const rig = useEditor(() => (shownSequence()?.holds.length ? shownSequence()?.rig : undefined));
  const index = useEditor(selectedHold);
  const isOnGround = useEditor(() => {
    const sequence = shownSequence();
    const hold = sequence?.holds[selectedHold()];
    return sequence !== undefined && hold?.target.kind === 'ground' && hold.joint === 'end';
  });
  // With a joint selected, the pole is among the Move tool's handles.
  const poleLimb = useEditor(() => {
    const hold = shownSequence()?.holds[selectedHold()];
    return hold?.joint === 'end' && selectedBone() < 0 ? hold.limb : -1;
  });
  if (!rig) return null;
  const selected = index < 0 ? [] : [...poleHandles(rig, rig.limbs[poleLimb]), ...targetHandles(index, isOnGround)];
  return (
    <HandleSheet handles={[MARKS, ...selected]} isCurrent={() => shownSequence()?.rig === rig && stage.rig === rig} />
  );
}

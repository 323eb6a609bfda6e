import { range, rounded, wrap } from '../base/math/scalar.ts';
import { heldPose } from '../evaluate/holds.ts';
import { carryAnchor, groundSpace, within } from '../evaluate/propCarry.ts';
import { type Carrier, carrierOf, carryStart, FRAME_EPSILON, type Pass, type Prop } from '../model/sequence/prop.ts';
import { loops, type Sequence } from '../model/sequence/sequence.ts';
import { intervalCount } from '../model/sequence/time.ts';

// How props follow edits of timing.

/** Without the passes to the carrier that has the prop already. */
export function withPasses(prop: Prop, passes: readonly Pass[]): Prop {
  return { ...prop, passes: passes.filter(({ bone }, at) => bone !== (at === 0 ? prop : passes[at - 1]).bone) };
}

/** With another bone in place of each that carries it. */
export function withCarriers(prop: Prop, boneFor: (bone: number) => number): Prop {
  const carrierFor = (bone: Carrier): Carrier => (bone === null ? null : boneFor(bone));
  const passes = prop.passes.map(({ frame, bone }) => ({ frame, bone: carrierFor(bone) }));
  return withPasses({ ...prop, bone: carrierFor(prop.bone) }, passes);
}

function retimedProp(before: Sequence, after: Sequence, index: number, place: (frame: number) => number): Prop {
  const [prop, last, newLast] = [before.props[index], intervalCount(before), intervalCount(after)];
  if (prop.passes.length === 0 && prop.bone !== null) return prop;
  const wraps = loops(before) && loops(after);
  const carries = range(prop.passes.length + 1)
    .map((carry) => {
      const frames = [carryStart(prop, carry), prop.passes[carry]?.frame ?? last];
      const [start, end] = frames.map((frame) => rounded(place(frame), 6)).sort((a, b) => a - b);
      return { carry, frames, start: wraps ? wrap(start, newLast) : start, length: end - start };
    })
    .filter(({ start, length }) => length > FRAME_EPSILON && start < newLast)
    .sort((a, b) => a.start - b.start);
  const first = carries.findLast(({ start }) => start <= 0) ?? carries.at(wraps ? -1 : 0);
  if (!first) return { ...prop, passes: [] };

  const bone = carrierOf(prop, first.carry);
  let anchor = carryAnchor(before, { index, carry: first.carry }, heldPose);
  if (bone === null) {
    const [from, to] = [Math.floor(first.frames[0]), Math.ceil(first.frames[1])];
    const fromStart = (frame: number): number => (wraps ? wrap(place(frame), newLast) : Math.abs(place(frame)));
    const frames = range(to - from + 1).map((at) => from + at);
    const opening = frames.reduce((best, frame) => (fromStart(frame) < fromStart(best) ? frame : best));
    if (opening > 0) anchor = within(groundSpace(before, opening), anchor);
  }
  const passes = carries
    .filter(({ start }) => start > 0)
    .map(({ carry, start }) => ({ frame: start, bone: carrierOf(prop, carry) }));
  return withPasses({ ...prop, bone, anchor }, passes);
}

/** Moves the passes of `before` with its frames. Whatever has a prop on the new first frame has it just as it did. */
export function retimeProps(before: Sequence, after: Sequence, place: (frame: number) => number): Sequence {
  if (before.props.length === 0) return after;
  return { ...after, props: before.props.map((_, index) => retimedProp(before, after, index, place)) };
}

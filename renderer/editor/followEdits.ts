import { clamp, range } from '@manikin/shared/base/math/scalar';
import type { SequenceEdit } from '@manikin/shared/edit/project';
import { findSequence } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Carried, type FrameMap, hasSameFrames, likelyFrameMap } from './carriedFrames.ts';
import { onEditorChange } from './createStore.ts';
import { committedProject, onProjectReplaced } from './document.ts';
import { isTimelinePlaying, onSequence, type PlayRange, parkedFrame, playhead, seek, usePlayback } from './playback.ts';
import { activeSequence, editActive } from './selection.ts';

let announcedMap: FrameMap | undefined;

/** Makes an edit that moves whole frames, such as inserting one, and takes the playhead and the play range along. */
export function editFrames(label: string, change: SequenceEdit, map: FrameMap): boolean {
  announcedMap = map;
  try {
    return editActive(label, change);
  } finally {
    announcedMap = undefined;
  }
}

function movedRange({ start, end }: PlayRange, from: Sequence, to: Sequence, map: FrameMap): PlayRange | null {
  const last = to.frameCount - 1;
  const places = range(from.frameCount).map((frame) => clamp(Math.round(map(frame)), 0, last));
  const inside = places.slice(start, end + 1);
  const first = inside.reduce((a, b) => Math.min(a, b), last);
  // A range that reaches the last frame plays to the very end, and goes on doing so.
  const final = end === from.frameCount - 1 && !announcedMap ? last : inside.reduce((a, b) => Math.max(a, b), 0);
  // Other frames come between its own when a loop's seam has moved into it.
  const isSplit = places.some((place, frame) => (frame < start || frame > end) && first < place && place < final);
  return first >= final || isSplit ? null : { start: first, end: final };
}

let followed: Sequence | undefined;
const carriedFrame = new Carried<number>();
const carriedRange = new Carried<PlayRange | null>();

function rewind(): void {
  followed = activeSequence();
  if (usePlayback.getState().range) usePlayback.setState({ range: null });
  seek(0);
}

function followSequence(): void {
  const [before, after] = [followed, activeSequence()];
  if (after === before) return;
  if (!before || before.id !== after?.id) {
    rewind();
    return;
  }
  followed = after;
  const committed = findSequence(committedProject(), after.id);
  const versions = [before, committed && committed !== after ? committed : before, after] as const;
  const played = usePlayback.getState().range;
  const { frame } = playhead.getState();
  const nextRange = carriedRange.carry(played, versions, (old, from) => {
    if (!old || (!announcedMap && hasSameFrames(from, after))) return old;
    const moved = movedRange(old, from, after, announcedMap ?? likelyFrameMap(from, after));
    return moved?.start === old.start && moved.end === old.end ? old : moved;
  });
  const nextFrame = carriedFrame.carry(frame, versions, (old, from) => {
    if (announcedMap) return onSequence(after, announcedMap(onSequence(from, Math.round(old))));
    if (hasSameFrames(from, after)) return old;
    const moved = likelyFrameMap(from, after)(old);
    return clamp(isTimelinePlaying() ? moved : Math.round(moved), 0, after.frameCount - 1);
  });
  if (nextRange !== played) usePlayback.setState({ range: nextRange });
  if (nextFrame !== frame || parkedFrame() >= after.frameCount) seek(nextFrame);
}

/** Keeps the playhead and the play range on the same part of the motion through every edit, undo and preview. */
export function followEdits(): void {
  onEditorChange(followSequence);
  onProjectReplaced(rewind);
  rewind();
}

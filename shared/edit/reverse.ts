import { wrap } from '../base/math/scalar.ts';
import { loops, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { Curve, columnsOf, HANDLE_SPAN, type Key, keysOf, type Track } from '../model/sequence/track.ts';
import { trackFromKeys } from '../model/sequence/trackEdits.ts';
import { presentHandles } from './keyCurves.ts';
import { oppositeLink } from './mirrorSequence.ts';
import { retime } from './retime.ts';
import { mapTracks } from './tracks.ts';

function isUniform(track: Track): boolean {
  const { curves } = columnsOf(track);
  return [Curve.linear, Curve.smooth].some((curve) => curves.every((each) => each === curve));
}

/** The keys of a track that plays backward, still on their old frames, in their old order. */
function backwardKeys(track: Track, period: number): Key[] {
  const keys = keysOf(track);
  const at = (index: number): Key | undefined => keys[period ? wrap(index, keys.length) : index];
  const gap = (from: Key, to: Key): number =>
    period ? wrap(to.frame - from.frame - 1, period) + 1 : to.frame - from.frame;
  const jumps = (index: number): boolean => {
    const [from, to] = [at(index), at(index + 1)];
    return from?.curve === Curve.step && to !== undefined && to.value !== from.value;
  };
  return keys.flatMap((key, index): Key[] => {
    const { frame, value } = key;
    const before = keys[wrap(index - 1, keys.length)];
    // Steps gain and lose keys below, which would bend the smooth segments beside them.
    const isBesideStep =
      at(index - 1) && [at(index - 2), at(index + 1) && key].some((each) => each?.curve === Curve.step);
    const curve = before.curve === Curve.smooth && isBesideStep ? Curve.bezier : before.curve;
    const [outTime, outValue, inTime, inValue] = presentHandles(track, before.frame, period);
    const turned: Key = {
      frame,
      value,
      curve,
      handles: [HANDLE_SPAN - inTime, inValue, HANDLE_SPAN - outTime, outValue],
    };
    // A step holds until just before the next key, so backward its value must start there, a frame after that key.
    const next = at(index + 1);
    if (!next || !jumps(index) || gap(key, next) === 1) {
      const isHeldAnyway =
        next && key.curve === Curve.step && next.value === value && gap(before, key) === 1 && jumps(index - 1);
      return isHeldAnyway ? [] : [turned];
    }
    const held: Key = { frame: next.frame - 1, value, curve: Curve.step };
    return jumps(index - 1) ? [held] : [turned, held];
  });
}

/**
 * Plays a sequence backward, and back along its path. Every frame shows just what its counterpart did; a loop keeps its
 * first frame.
 */
export function reverseSequence(sequence: Sequence): Sequence {
  const period = periodOf(sequence);
  const turned = mapTracks(sequence, (track) =>
    isUniform(track)
      ? track
      : trackFromKeys(
          backwardKeys(track, period).map((key) => (period ? { ...key, frame: wrap(key.frame, period) } : key)),
          track,
        ),
  );
  const end = loops(sequence) ? sequence.frameCount : sequence.frameCount - 1;
  const reversed = retime(turned, {
    frameDurations: sequence.frameDurations?.toReversed() ?? null,
    destination: (frame) => end - frame,
    reverses: true,
  });
  const { speed, sideways, turnRate } = sequence;
  return {
    ...reversed,
    speed: 0 - speed,
    sideways: 0 - sideways,
    turnRate: 0 - turnRate,
    link: oppositeLink(sequence),
  };
}

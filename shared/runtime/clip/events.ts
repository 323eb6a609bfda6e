import { InputError } from '../../base/errors.ts';
import { formatCount } from '../../base/text.ts';

export interface ClipMarker {
  readonly name: string;
  /** In seconds. */
  readonly time: number;
}

export interface ClipEvent extends ClipMarker {
  readonly payload: number;
}

const MAX_LAPS = 65_536;

interface EventTrack {
  readonly events: readonly ClipEvent[];
  readonly duration: number;
  readonly loop: boolean;
}

/**
 * Visits, in playing order, the events that a signed step covers. An event fires as play leaves its time, except one at
 * the end that play is heading for: that fires on arrival, since play may stop there.
 */
export function visitEvents(clip: EventTrack, time: number, step: number, visit: (event: ClipEvent) => void): void {
  const { events, duration } = clip;
  const target = time + step;
  if (events.length === 0 || target === time) return;
  const direction = step > 0 ? 1 : -1;
  const wraps = clip.loop && duration > 0;
  if (wraps && Math.abs(step) > MAX_LAPS * duration) {
    throw new InputError(`Events are given for a step of at most ${formatCount(MAX_LAPS)} laps. Seek instead.`);
  }
  // A lap on either side is included, since an event on the seam belongs to one lap and lies in the next.
  const firstLap = wraps ? Math.floor(time / duration) - direction : 0;
  const lapCount = wraps ? Math.ceil(Math.abs(step) / duration) + 3 : 1;
  const arrival = duration === 0 ? -1 : step > 0 ? duration : 0;
  const base = step > 0 ? 0 : events.length - 1;
  // Times are multiplied by the direction, so that backward play reads as forward play.
  const start = time * direction;
  const end = target * direction;

  for (let lap = 0; lap < lapCount; lap++) {
    const lapStart = (firstLap + lap * direction) * duration;
    let index = 0;
    for (let high = events.length; index < high; ) {
      const middle = (index + high) >>> 1;
      if ((lapStart + events[base + middle * direction].time) * direction < start) index = middle + 1;
      else high = middle;
    }
    for (; index < events.length; index++) {
      const event = events[base + index * direction];
      const when = (lapStart + event.time) * direction;
      if (when > end) return;
      if (when !== (event.time === arrival ? start : end)) visit(event);
    }
  }
}

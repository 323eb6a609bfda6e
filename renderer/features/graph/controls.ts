import { clamp, lerp } from '@manikin/shared/base/math/scalar';
import type { DriverGraph } from '@manikin/shared/runtime/controller/graph';
import { isDialogOpen } from '../../editor/dialogs.ts';

/** In radians a second. */
const TURN_RATE = 2;
/** Of a stick's travel: what is ignored, and where a walk is at full pace. */
const STICK = { dead: 0.15, walk: 0.6 };
/** By `KeyboardEvent.code`, so that the keys lie alike on every keyboard. */
const KEYS = [
  'KeyW',
  'KeyA',
  'KeyS',
  'KeyD',
  'KeyQ',
  'KeyE',
  'KeyC',
  'KeyF',
  'Space',
  'ShiftLeft',
  'ShiftRight',
  'ArrowUp',
  'ArrowDown',
  'ArrowLeft',
  'ArrowRight',
];

/** The speeds at which a graph's own clips go one way, slowest first, in m/s. */
function speedsToward({ spaces = [] }: DriverGraph, axis: number, sign: number): number[] {
  const clips = spaces.find(({ velocity }) => velocity)?.clips ?? [];
  const straight = clips.filter(({ at }) => sign * (at[axis] ?? 0) > 0.05 && Math.abs(at[1 - axis] ?? 0) < 0.05);
  return straight.map(({ at }) => Math.abs(at[axis])).sort((a, b) => a - b);
}

/** `gear` is 1 for a walk, 2 for a run and 3 for a sprint, and may lie between. */
function speedAt(graph: DriverGraph, axis: number, sign: number, gear: number): number {
  const own = speedsToward(graph, axis, sign);
  const speeds = [0, ...(own.length > 0 ? own : [0.6 * (speedsToward(graph, 0, 1)[0] ?? 1)])];
  const place = Math.min(gear, speeds.length - 1);
  return lerp(speeds[Math.floor(place)], speeds[Math.ceil(place)], place % 1);
}

/** The keyboard and the first gamepad, as the generated set's parameters. */
export class Controls {
  readonly #down = new Set<string>();
  readonly #listening = new AbortController();
  #jumps = false;
  #wasJumpHeld = false;

  constructor(onEscape: () => void) {
    const options = { capture: true, signal: this.#listening.signal };
    const onKeyDown = (event: KeyboardEvent): void => {
      const isTyping = event.target instanceof HTMLElement && event.target.matches('input, textarea, [role="option"]');
      if (isTyping || isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code !== 'Escape' && !KEYS.includes(event.code)) return;
      event.preventDefault();
      if (event.code === 'Escape') onEscape();
      this.#jumps ||= event.code === 'Space' && !event.repeat;
      this.#down.add(event.code);
    };
    window.addEventListener('keydown', onKeyDown, options);
    window.addEventListener('keyup', ({ code }) => this.#down.delete(code), options);
    window.addEventListener('blur', () => this.#down.clear(), { signal: this.#listening.signal });
  }

  stop(): void {
    this.#listening.abort();
  }

  read(graph: DriverGraph): Record<'forward' | 'left' | 'turn' | 'crouch' | 'jump', number> {
    const held = (...codes: string[]): number => Number(codes.some((code) => this.#down.has(code)));
    const pad = navigator.getGamepads?.().find((each) => each?.connected);
    const stick = (axis: number): number => (Math.abs(pad?.axes[axis] ?? 0) < STICK.dead ? 0 : -(pad?.axes[axis] ?? 0));
    const pressed = (button: number): boolean => pad?.buttons[button]?.pressed === true;
    const keys = [held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown'), held('KeyA') - held('KeyD')];
    const usesKeys = keys.some((each) => each !== 0);
    const way = usesKeys ? keys : [stick(1), stick(0)];
    const push = Math.hypot(...way);
    const crouch = held('KeyC') || Number(pressed(1));
    const pushed = push < STICK.walk ? push / STICK.walk : 1 + clamp((push - STICK.walk) / (0.95 - STICK.walk), 0, 1);
    const gear = crouch
      ? 0.6 * Math.min(push, 1)
      : held('KeyF') || pressed(10)
        ? 3
        : usesKeys
          ? 1 + held('ShiftLeft', 'ShiftRight')
          : pushed;
    const [forward, left] = way.map((part, axis) =>
      part === 0 ? 0 : (part / push) * speedAt(graph, axis, Math.sign(part), gear),
    );
    const jump = Number(this.#jumps || (pressed(0) && !this.#wasJumpHeld));
    [this.#jumps, this.#wasJumpHeld] = [false, pressed(0)];
    const turn = TURN_RATE * (held('KeyQ', 'ArrowLeft') - held('KeyE', 'ArrowRight') || stick(2));
    return { forward, left, turn, crouch, jump };
  }
}

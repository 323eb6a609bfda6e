import { createHash } from 'node:crypto';
import type { Page } from '@playwright/test';
import { CHANNELS } from '../../shared/host/bridge.ts';
import { type Editor, ignoreLostReply } from './editor.ts';

interface Target {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** What a user could act on at this moment. */
interface Sight {
  readonly commands: string[];
  /** Whether a dialog or a menu is open. Only its own controls are then listed. */
  readonly isModal: boolean;
  readonly isPlaying: boolean;
  readonly controls: Target[];
  readonly fields: Target[];
  readonly surfaces: Target[];
  readonly bones: { x: number; y: number }[];
  /** Doubling the frames at random soon makes every step slow, and tests nothing new. */
  readonly isOvergrown: boolean;
}

/** How far playback gets in one step, in ms. */
const STEP_MS = 70;

/** The time that display frames are told of. It lives in the page. */
declare const monkeyClock: { now: number };

/**
 * Takes the machine's speed out of the run. Playback moves only between steps, and notices, which time out, are hidden
 * so that they catch no click.
 */
function stopTheClock(page: Page): Promise<void> {
  return page.evaluate(() => {
    const request = requestAnimationFrame;
    Object.assign(window, {
      monkeyClock: { now: 0 },
      requestAnimationFrame: (callback: FrameRequestCallback) => request(() => callback(monkeyClock.now)),
    });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('.notice { display: none !important }');
    document.adoptedStyleSheets.push(sheet);
  });
}

/** Waits for all that the last step began, and then looks. */
function look(page: Page): Promise<Sight> {
  return page.evaluate(async (stepMs) => {
    const { manikin } = window;
    const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const isLoading = () => document.querySelector('[aria-busy=true], .dock-body:empty:not([hidden])');
    do await nextFrame();
    while (manikin.isBusy() || isLoading());
    monkeyClock.now += stepMs;
    await nextFrame();

    const modal = [...document.querySelectorAll('[role=dialog], [role=menu], [role=listbox][data-side]')].at(-1);
    const targets = (selector: string) =>
      [...(modal ?? document).querySelectorAll(selector)]
        .map((element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return { name: element.ariaLabel ?? element.textContent.slice(0, 30), x, y, width, height };
        })
        .filter(({ y, width, height }) => width > 1 && y >= 0 && y + height <= innerHeight);
    const roles = ['tab', 'option', 'menuitem', 'slider', 'row', 'treeitem'].map((role) => `[role=${role}]`);
    const { sequences } = manikin.project();
    const bones = (manikin.sequence()?.rig.bones ?? []).flatMap(({ name }) => {
      try {
        return manikin.boneOnScreen(name);
      } catch {
        // The viewport has not caught up, or shows something else.
        return [];
      }
    });
    return {
      commands: manikin.enabledCommands(),
      isModal: modal !== undefined,
      isPlaying: manikin.playing(),
      controls: targets(`button:enabled, summary, ${roles.join()}`),
      fields: targets('input:enabled'),
      surfaces: targets('canvas, .react-flow').filter(({ width }) => width > 200),
      bones: bones.filter(({ x, y }) => x > 0 && y > 0 && x < innerWidth && y < innerHeight),
      isOvergrown: sequences.length > 20 || sequences.some(({ frameCount }) => frameCount > 300),
    };
  }, STEP_MS);
}

const TEXTS = [
  '0',
  '1',
  '2',
  '3',
  '7',
  '12',
  '-5',
  '45,5',
  '250',
  '1e9',
  '-99999999999',
  '',
  'Walk',
  '../<b>"歩"',
  '__proto__',
];
const KEYS = 'Space Enter Escape Tab Delete ArrowLeft ArrowRight ArrowUp ArrowDown Home End i [ ] , .'.split(' ');
const CHORDS = ['a', 'c', 'v', 'd', 'z', 'Shift+z', 'Shift+v'].map((key) => `ControlOrMeta+${key}`);
/** These would end the history that the test undoes. */
const REPLACES_DOCUMENT = /^(file\.(new|recent|recover)|library\.sampleProject)/;

/** Their controls are made deaf, since Tab and Enter, the palette or a stray click reach what is never aimed at. */
function disableReplacingControls(page: Page): Promise<void> {
  return page.evaluate(() => {
    const ignore = (event: Event): void => {
      const control = (event.target as Element).closest('button, [role=menuitem], [cmdk-item]');
      if (/sample project|New project|Recover unsaved|\.manikin/i.test(control?.textContent ?? ''))
        event.stopPropagation();
    };
    for (const type of ['click', 'cmdk-item-select']) window.addEventListener(type, ignore, { capture: true });
  });
}

/** Gives a function that does one random thing to the editor and says what it was. */
export async function createMonkey({ app, page }: Editor, seed: number): Promise<() => Promise<string>> {
  await disableReplacingControls(page);
  await stopTheClock(page);
  // Each step has numbers of its own, so one that goes differently does not change those of the rest.
  let [stepCount, drawCount] = [0, 0];
  const randomFor = (what: string | number): number =>
    createHash('sha1').update(`${seed} ${stepCount} ${what}`).digest().readUInt32LE() / 2 ** 32;
  const random = (): number => randomFor(drawCount++);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  /** By name and not by place, so that a new command or control changes few of a run's choices. */
  const pickNamed = <Item extends { readonly name: string }>(items: readonly Item[]): Item =>
    items
      .map((item, at) => {
        const twins = items.slice(0, at).filter(({ name }) => name === item.name).length;
        return { item, rank: randomFor(`${item.name} ${twins}`) };
      })
      .sort((a, b) => a.rank - b.rank)[0]?.item;
  const within = ({ x, y, width, height }: Target) => ({ x: x + random() * width, y: y + random() * height });
  const centre = ({ x, y, width, height }: Target) => ({ x: x + width / 2, y: y + height / 2 });

  /** As the native menu sends it, without waiting for the menu to be brought up to date. */
  async function command(id: string): Promise<string> {
    await app
      .evaluate(
        ({ BrowserWindow }, [channel, event]) => BrowserWindow.getAllWindows()[0].webContents.send(channel, event),
        [CHANNELS.event, { kind: 'command', id }] as const,
      )
      .catch(ignoreLostReply);
    return `command ${id}`;
  }

  async function press(key: string): Promise<string> {
    await page.keyboard.press(key);
    return `press ${key}`;
  }

  async function click(name: string, { x, y }: { x: number; y: number }, button: 'left' | 'right' = 'left') {
    await page.mouse.click(x, y, { button });
    return `${button} click on ${name} at ${Math.round(x)}, ${Math.round(y)}`;
  }

  async function drag(name: string, { x, y }: { x: number; y: number }): Promise<string> {
    const held = pick([null, null, null, null, 'Shift', 'Alt', 'ControlOrMeta']);
    const interruption = pick([null, null, null, null, 'Escape', 'Delete', 'ControlOrMeta+z']);
    const [dx, dy] = [random() * 240 - 120, random() * 120 - 60].map(Math.round);
    // Input events keep their order, so they need not wait for each other's frames.
    await Promise.all([page.mouse.move(x, y), held && page.keyboard.down(held), page.mouse.down()]);
    await page.mouse.move(x + dx, y + dy);
    if (held) await page.keyboard.up(held);
    if (interruption) await page.keyboard.press(interruption);
    await page.mouse.up();
    return `drag ${name} from ${Math.round(x)}, ${Math.round(y)} by ${dx}, ${dy} with ${held}, then ${interruption}`;
  }

  async function type(field: Target): Promise<string> {
    const text = pick(TEXTS);
    await click(field.name, centre(field));
    await page.keyboard.insertText(text);
    return `type "${text}" in ${field.name}, ${await press(pick(['Enter', 'Enter', 'Tab', 'Escape']))}`;
  }

  async function wheel(surface: Target): Promise<string> {
    const { x, y } = within(surface);
    await Promise.all([page.mouse.move(x, y), page.keyboard.down('Control'), page.mouse.wheel(0, pick([-240, 240]))]);
    await page.keyboard.up('Control');
    return `wheel over ${surface.name}`;
  }

  return async () => {
    [stepCount, drawCount] = [stepCount + 1, 0];
    const sight = await look(page);
    if (sight.isOvergrown && !sight.isModal) return command('edit.undo');
    const id = pickNamed(sight.commands.filter((each) => !REPLACES_DOCUMENT.test(each)).map((name) => ({ name }))).name;
    const [control, field, surface] = [sight.controls, sight.fields, sight.surfaces].map(pickNamed);
    const bone = pick(sight.bones);
    const free = !sight.isModal;
    const choices: [weight: number | false | undefined, act: () => Promise<string>][] = [
      [free && 50, () => command(id)],
      // Drawing in software slows every step, so playback lasts only a few.
      [free && sight.isPlaying && 30, () => command('play.toggle')],
      [free ? 12 : 3, () => press(pick([...KEYS, ...CHORDS]))],
      [!free && 12, () => press(pick(['Escape', 'Escape', 'Enter']))],
      [control && 18, () => click(control.name, centre(control))],
      [control && free && 1, () => click(control.name, centre(control), 'right')],
      [field && 6, () => type(field)],
      [field && 3, () => drag(field.name, centre(field))],
      [surface && 8, () => drag(surface.name, within(surface))],
      [surface && 4, () => click(surface.name, within(surface), pick(['left', 'left', 'right']))],
      [surface && 1, () => wheel(surface)],
      [bone && free && 3, () => click('a bone', bone)],
      [bone && free && 4, () => drag('a bone', bone)],
    ];
    return pick(choices.flatMap(([weight, act]) => Array<typeof act>(weight || 0).fill(act)))();
  };
}

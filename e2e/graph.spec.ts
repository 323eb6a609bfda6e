import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { addSequences } from '@manikin/shared/edit/project';
import { shiftLoopStart } from '@manikin/shared/edit/shift';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { readGraph } from '@manikin/shared/runtime/controller/readGraph';
import { placedTransitions } from '@manikin/shared/tools/transitions/transitions';
import { classicProject } from '../testing/classic/project.ts';
import { SAMPLES } from '../testing/classic/samples.ts';
import { button } from './support/controls.ts';
import { writeIn } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';
import { bonePosition, drawn, goToFrame, typeNumber } from './support/posing.ts';

const inGraph = (page, name) => button(page.getByLabel('Transition graph'), name);
const status = (page, controller = 'Main') => page.getByRole('status', { name: `${controller} controller` });
const camera = (page) => page.evaluate(() => window.manikin.cameraMatrices());
const along = async (page) => (await bonePosition(page, 'pelvis'))[2];
const footprints = (page) => page.evaluate(() => window.manikin.footprints());
const graphOf = (page) => page.evaluate(() => window.manikin.project().graph);

async function dragTo(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
}

test('idle, walk and run are connected, driven and exported, and exported again with one key', async ({
  launch,
  scratch,
}) => {
  test.slow();
  const [idle, walk, run] = SAMPLES.slice(0, 3).map(({ create }) => create());
  const half = run.frameCount / 2;
  const path = join(scratch, 'hero.manikin');
  await writeFile(path, writeProject(addSequences(EMPTY_PROJECT, [idle, walk, shiftLoopStart(run, half)])));
  const editor = await launch({ paths: [path] });
  const { page } = editor;
  await expect(page).toHaveTitle(/hero\.manikin/);

  await test.step('start both cycles on the same foot', async () => {
    const rightFootLeads = async () =>
      (await bonePosition(page, 'rightFoot'))[2] > (await bonePosition(page, 'leftFoot'))[2];
    await page.getByRole('option', { name: /^Run/ }).click();
    await goToFrame(page, 0);
    expect(await rightFootLeads()).toBe(false);
    await typeNumber(page, 'Current frame', half);
    await page.keyboard.press('Control+k');
    await page.getByRole('dialog').getByRole('combobox').fill('Start the loop at');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.evaluate(() => window.manikin.undoLabel())).toMatch(/loop/);

    expect(await rightFootLeads()).toBe(true);
  });

  await test.step('add transitions', async () => {
    await page.getByRole('tab', { name: 'Graph' }).click();
    await dragTo(page, page.getByTitle('Drag to another sequence').first(), inGraph(page, 'Walk'));
    await page.mouse.up();
    await expect(inGraph(page, 'Idle to Walk')).toHaveAttribute('aria-pressed', 'true');
    await expect(page.getByText(/^Pop \d+ mm, slip \d+ mm$/)).toBeVisible();
    await expect(inGraph(page, 'Walk')).toHaveAttribute('title', /^Dead end/);
    // From dot to dot, several times over. A pair that is joined already is only shown.
    const dot = (index) => page.getByTitle('Drag to another sequence').nth(index);
    for (const [from, to, name] of [
      [1, 0, 'Walk to Idle'],
      [0, 2, 'Idle to Run'],
      [0, 1, 'Idle to Walk'],
      [1, 0, 'Walk to Idle'],
    ] as const) {
      await dragTo(page, dot(from), dot(to));
      await page.mouse.up();
      await expect(inGraph(page, name)).toHaveAttribute('aria-pressed', 'true');
      await expect(page.locator('.react-flow__connection')).toBeHidden();
    }
    expect((await graphOf(page)).transitions).toHaveLength(3);
    await button(page, 'Add another transition from other frames').click();
    await expect.poll(async () => (await graphOf(page)).transitions.length).toBe(4);
    await button(page, 'Deselect the transition').click();
    await button(page, 'Suggest transitions…').click();
    await page.getByRole('switch', { name: 'Run to Idle' }).click();
    await expect(page.getByRole('row', { name: 'Walk to Run' }).first()).toContainText(/\d+ ms\d+ mm\d+ mm$/);
    await page.getByRole('button', { name: /^Add \d+ transitions$/ }).click();
    await expect(inGraph(page, 'Run to Walk')).toBeVisible();
    await expect(inGraph(page, 'Run to Idle')).toBeHidden();
  });

  await test.step('drive them: the figure travels over the floor, and the camera follows', async () => {
    await inGraph(page, 'Idle').click();
    await page.keyboard.press('Shift+D');
    await expect(status(page)).toHaveText('Playing Idle');
    const still = await camera(page);
    await inGraph(page, 'Walk').click();
    await expect(status(page)).toHaveText('Playing Walk');
    await page.keyboard.press('3');
    await expect(status(page)).toHaveText('Playing Run');
    await expect.poll(async () => (await footprints(page)).at(-1)?.[1]).toBeLessThan(-4);
    expect(Math.abs(await along(page))).toBeLessThan(0.2);
    await page.keyboard.press('1');
    // There is no transition from Run to Idle, so the request goes by way of Walk.
    await expect(status(page)).toHaveText('Playing Idle');
    await page.keyboard.press('Space');
    expect(await camera(page)).toEqual(still);
    await button(page, 'Fit travelled path').click();
    await expect.poll(() => camera(page)).not.toEqual(still);
    await drawn(page);
    const { x, y } = await page.evaluate(() => window.manikin.boneOnScreen('pelvis'));
    expect(await page.evaluate((at) => document.elementFromPoint(...at).tagName, [x, y])).toBe('CANVAS');
    await button(page, 'Back to the timeline').click();
  });

  const folder = join(scratch, 'game');
  const builtGraph = async () => readGraph(await readFile(join(folder, 'hero.graph.json')));
  await test.step('export a GLB, the clips and the graph', async () => {
    await mkdir(folder);
    for (const format of ['GLB', 'Built clips']) {
      await page.keyboard.press('Control+e');
      await page.getByRole('radio', { name: format }).click();
      await expect(page.getByRole('dialog').getByRole('status')).toContainText('worst error');
      await editor.answerOpen(folder);
      await button(page.getByRole('dialog'), 'Export…').click();
      await expect(page.getByRole('dialog')).toBeHidden();
    }
    const { skeleton, sequences, transitions } = await builtGraph();
    for (const file of ['hero.glb', skeleton, ...sequences.map(({ clip }) => clip)]) {
      expect((await readFile(join(folder, file))).length).toBeGreaterThan(100);
    }
    expect(transitions).toHaveLength((await graphOf(page)).transitions.length);
  });

  await test.step('change something, export again and save', async () => {
    await page.getByRole('tab', { name: 'Graph' }).click();
    await inGraph(page, 'Idle to Walk').click();
    await typeNumber(page, 'Blend time', 320);
    await typeNumber(page, 'Entry frame', 3);
    await typeNumber(page, 'Exit frames', '0-2, 9');
    await page.keyboard.press('Control+Shift+e');

    const changed = { exits: [0, 1, 2, 9], entry: 3 };
    await expect.poll(async () => (await builtGraph()).transitions[0]).toMatchObject({ ...changed, blend: 0.32 });
    expect(readGraph(await readFile(join(folder, 'hero.glb.graph.json'))).transitions[0]).toMatchObject(changed);
    await page.keyboard.press('Control+s');
    await expect(page).toHaveTitle(/^hero/);
    expect(placedTransitions(readProject(await readFile(path), path))[0]).toMatchObject({ ...changed, blend: 320 });
  });
});

test('a graph is halted, reversed, layered, recorded and edited', async ({ launch, scratch }) => {
  test.slow();
  const { page } = await launch({ paths: [writeIn(scratch, 'graph.manikin', writeProject(classicProject()))] });
  await expect(page).toHaveTitle(/^graph/);
  await page.keyboard.press('Shift+D');
  await expect(status(page)).toHaveText('Playing Idle');

  await test.step('halt on an exact frame, and cancel', async () => {
    await page.getByRole('switch', { name: 'Any frame' }).click();
    await typeNumber(page, 'Destination frame', 5);
    await page.getByRole('switch', { name: 'Stop on arrival' }).click();
    await page.keyboard.press('b');
    await expect(button(page, 'Drive in reverse')).toHaveAttribute('aria-pressed', 'true');
    await page.keyboard.press('2');
    await expect(status(page)).toHaveText('Halted on frame 5 of Walk');
    await drawn(page);
    const frames = await page.evaluate(() => window.manikin.framesDrawn());
    await drawn(page);
    expect(await page.evaluate(() => window.manikin.framesDrawn())).toBe(frames);
    await page.keyboard.press('Escape');
    await expect(status(page)).toHaveText('Playing Walk');
    await page.keyboard.press('b');
    await page.getByRole('switch', { name: 'Any frame' }).click();
    await page.getByRole('switch', { name: 'Stop on arrival' }).click();
  });

  await test.step('a request in a blend is held, or refused', async () => {
    await inGraph(page, 'Walk to Run').click();
    await typeNumber(page, 'Blend time', 30_000);
    await typeNumber(page, 'Entry frame', 60);
    await button(page, 'Try this transition').click();
    await expect(status(page)).toHaveText('Blending from Walk to Run');
    await inGraph(page, 'Idle').click();
    await expect(status(page)).toHaveText('Waiting for the blend to end, to go to Idle');
    await page.getByRole('switch', { name: 'Hold requests' }).click();
    await inGraph(page, 'Idle').click();
    await expect(status(page)).toHaveText('Refused: let the blend finish, then ask for Idle again');
    await inGraph(page, 'Walk').click({ modifiers: ['Shift'] });
    await expect(status(page)).toHaveText('Playing Walk');
  });

  await test.step('record a wave over a walk', async () => {
    await button(page, 'Record').click();
    await expect(button(page, 'Stop and bake')).toBeVisible();
    await page.keyboard.press('Space');
    await expect(status(page)).toHaveText('Paused in Walk');
    await inGraph(page, 'Wave').click();
    await expect(status(page, 'Second')).toHaveText('Playing Wave');
    await page.keyboard.press('Space');
    await expect(status(page, 'Second')).toBeHidden();
    await button(page, 'Stop and bake').click();
    await expect(page.getByText(/^Baked [\d.]+ s of driving to "Drive"/)).toBeVisible();
    await page.getByRole('tab', { name: 'Timeline' }).click();
    await goToFrame(page, 0);
    const baked = await page.evaluate(() => window.manikin.sequence().frameCount);
    const handHeights = [];
    for (let frame = 0; frame < baked && !(handHeights.at(-1) > 1.4); frame += 50) {
      await typeNumber(page, 'Current frame', frame);
      handHeights.push((await bonePosition(page, 'rightHand'))[1]);
    }
    expect(handHeights.at(-1)).toBeGreaterThan(1.4);
    expect(await page.evaluate(() => window.manikin.sequence().speed)).toBeGreaterThan(1000);
    await page.keyboard.press('Control+z');
    await page.getByRole('tab', { name: 'Graph' }).click();
  });

  await test.step('delete a sequence that transitions use, then undo (Blockbench 3253)', async () => {
    const before = await graphOf(page);
    await dragTo(page, inGraph(page, 'Kneel'), inGraph(page, 'Wave'));
    expect((await graphOf(page)).positions).not.toEqual(before.positions);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await inGraph(page, 'Run to Kneel').click();
    await page.keyboard.press('Delete');
    await expect(inGraph(page, 'Run to Kneel')).toBeHidden();
    await page.getByRole('option', { name: /^Walk/ }).click();
    await page.keyboard.press('Delete');
    await expect(inGraph(page, 'Idle to Walk')).toBeHidden();
    await page.keyboard.press('Control+z');
    await page.keyboard.press('Control+z');
    await expect(inGraph(page, 'Idle to Walk')).toBeVisible();
    expect(await graphOf(page)).toEqual(before);
  });
});

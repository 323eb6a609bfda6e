import { validateBytes } from 'gltf-validator';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { walkAlong } from '../../../testing/madeUpWalks.ts';
import { loadGlb } from '../../../testing/playExports.ts';
import { projectWithSet } from '../../../testing/steered.ts';
import { addSequences, editSequence } from '../../edit/project.ts';
import { stretch } from '../../edit/properties.ts';
import { travelBetween } from '../../evaluate/path.ts';
import { settingsFor } from '../../model/project/exportSettings.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { HUMAN_RIG } from '../../model/rig/human.ts';
import { exportProject } from '../exportProject.ts';
import { unpackGlb } from '../gltf/container.ts';
import { keepingEarlier } from './repeat.ts';

const set = projectWithSet(HUMAN_RIG);
const named = (...names) => set.sequences.filter(({ name }) => names.includes(name));
const ids = named('Idle', 'Walk', 'Run', 'WalkLeft', 'JumpStart', 'JumpLand', 'TurnLeft90').map(({ id }) => id);
const decoded = (bytes) => new TextDecoder().decode(bytes);

async function exported(format, project = set, more = {}) {
  const settings = { ...settingsFor([], format), sequences: project === set ? ids : null, ...more };
  const { files, reports } = await exportProject(project, settings, { baseName: 'hero' });
  const bytes = (name) => files.find((file) => file.name === name).bytes;
  return { files, reports, bytes, text: (name) => decoded(bytes(name)) };
}

/** Sections with their headers' fields and their properties, all as text. It fails on a line that is neither. */
function sceneSections(scene) {
  const sections = [];
  for (const line of scene.split('\n').filter(Boolean)) {
    const header = /^\[(\w+)((?: \w+=(?:"(?:[^"\\]|\\.)*"|[\w("")]+))*)\]$/.exec(line);
    const property = /^([\w/]+|"(?:[^"\\]|\\.)*") = (.+)$/.exec(line);
    expect(header ?? property, line).not.toBeNull();
    if (property) sections.at(-1)[property[1].replace(/^"|"$/g, '')] = property[2];
    else
      sections.push({
        tag: header[1],
        ...Object.fromEntries([...header[2].matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [key, value])),
      });
  }
  return sections;
}

async function again(first, second, edit) {
  const earlier = async (name) => new TextEncoder().encode(edit(first.text(name), name));
  return new Map((await keepingEarlier(second.files, earlier)).map(({ name, bytes }) => [name, decoded(bytes)]));
}

test('a Godot scene has the graph, and refers only to what is there', async () => {
  const { files, bytes, text } = await exported('godot');
  expect((await validateBytes(bytes('hero.glb'))).issues.numErrors).toBe(0);
  const { animations, nodes } = unpackGlb(bytes('hero.glb')).json;
  expect(animations.map(({ name }) => name).sort()).toEqual([
    'Idle-loop',
    'JumpLand',
    'JumpStart',
    'Run-loop',
    'TurnLeft90',
    'Walk-loop',
    'WalkLeft-loop',
  ]);

  const sections = sceneSections(text('hero.tscn'));
  const known = new Set();
  for (const { tag, id, path, ...fields } of sections) {
    for (const [, used] of Object.values(fields)
      .join()
      .matchAll(/Resource\("(\w+)"\)/g))
      expect(known).toContain(used);
    if (path) expect(files.map(({ name }) => name)).toContain(path);
    if (fields.animation)
      expect(animations.map(({ name }) => `&"${name.replace('-loop', '')}"`)).toContain(fields.animation);
    known.add(id);
  }
  const ofType = (type) => sections.find((each) => each.type === type);
  const machine = ofType('AnimationNodeStateMachine');
  const between = (from, to) =>
    sections.find(({ id }) => machine.transitions.includes(`"${from}", "${to}", SubResource("${id}")`));
  expect(between('Start', 'Idle').advance_mode).toBe('2');
  expect(JSON.parse(between('Idle', 'Move').advance_expression)).toBe(
    'abs(asked["forward"]) > 0.02 or abs(asked["left"]) > 0.02 or abs(asked["turn"]) > 0.02',
  );
  expect(between('Idle', 'TurnLeft90').advance_mode).toBe('1');
  expect(between('TurnLeft90', 'Idle')).toMatchObject({ advance_mode: '2', switch_mode: '2' });
  expect(ofType('AnimationNodeBlendSpace2D')['blend_point_1/pos']).toMatch(/^Vector2\(1\.[23]\d*, 0\.0\)$/);
  expect(ofType('AnimationTree').root_motion_track).toBe('NodePath("%GeneralSkeleton:Root")');
  expect(JSON.parse(machine['metadata/manikin']).events.filter(({ animation }) => animation === 'Walk')).toHaveLength(
    2,
  );

  const mapped = [...text('hero.glb.import').matchAll(/"bone_map\/(\w+)":&"(\w+)"/g)];
  expect(mapped.map(([, slot]) => slot)).toEqual(
    expect.arrayContaining(['Root', 'Hips', 'LeftToes', 'RightThumbMetacarpal', 'LeftLittleDistal']),
  );
  for (const [, , bone] of mapped) expect(nodes.map(({ name }) => name)).toContain(bone);
});

test("exporting to Godot again changes the graph, and keeps ids, settings, scripts and the user's nodes", async () => {
  const [first, second] = [await exported('godot', set, { sequences: ids.slice(0, 2) }), await exported('godot')];
  const written = await again(
    first,
    second,
    (text) =>
      `${text.replace('format=3', 'format=3 uid="uid://abc"')}[node name="Lamp" type="OmniLight3D" parent="."]\n`,
  );
  expect([...written.keys()]).toEqual(['hero.glb', 'hero.tscn', 'hero_tree.gd']);
  const sections = sceneSections(written.get('hero.tscn'));
  expect([sections[0].uid, sections.at(-1).name]).toEqual(['uid://abc', 'Lamp']);
  await expect(again(first, second, () => '[gd_scene format=3]\n')).rejects.toThrow('hero.tscn is a scene of your own');
  expect(sections.slice(1, -1)).toEqual(sceneSections(second.text('hero.tscn')).slice(1));
});

test("Unity's settings have the Humanoid's bones, and each take with its loop, root motion and events", async () => {
  const { bytes, text } = await exported('unity');
  const root = new FBXLoader().parse(bytes('hero.fbx').slice().buffer, '');
  const { guid, ModelImporter: importer } = parse(text('hero.fbx.meta'));
  expect(String(guid)).toMatch(/^[\da-f]{32}$/);
  expect(importer.animationType).toBe(3);
  expect(importer.humanDescription.human).toContainEqual(expect.objectContaining({ humanName: 'Left Index Proximal' }));
  for (const { boneName } of importer.humanDescription.human) expect(root.getObjectByName(boneName).isBone).toBe(true);
  const clips = importer.animations.clipAnimations;
  expect(clips.map(({ takeName, lastFrame }) => [takeName, lastFrame])).toEqual(
    root.animations.map(({ name, duration }) => [name, Math.round(30 * duration)]),
  );
  const clip = (wanted) => clips.find(({ name }) => name === wanted);
  expect(clip('Walk')).toMatchObject({
    loopTime: 1,
    loopBlendPositionXZ: 0,
    loopBlendOrientation: 1,
    events: [{ time: 0 }, { time: 0.5 }],
  });
  expect(clip('TurnLeft90')).toMatchObject({ loopTime: 0, loopBlendOrientation: 0 });

  const { states, links, start } = JSON.parse(text('hero.animator.json'));
  expect([states[start].name, states.at(-1).axes]).toEqual(['Idle', ['forward', 'left']]);
  const moving = links.filter(({ from, to }) => from === start && states[to].name === 'Move');
  expect(moving.map(({ conditions: [{ mode, value }] }) => `${mode} ${value}`).slice(0, 2)).toEqual([
    'Greater 0.02',
    'Less -0.02',
  ]);
  for (const { exit, conditions } of links) expect(exit > 0 || conditions.length > 0).toBe(true);
});

test("exporting to Unity again keeps the GUID and the user's settings, and follows the clips", async () => {
  const [walk, run] = named('Walk', 'Run');
  const first = await exported('unity', addSequences(EMPTY_PROJECT, [walk]));
  const second = await exported('unity', addSequences(EMPTY_PROJECT, [stretch(walk, 2000), run]));
  const remap =
    '  externalObjects:\n  - second: {fileID: -8679921383154817045, guid: 00e00000000000000000000000000123, type: 2}\n';
  const edit = (text) =>
    `${text
      .replace(/guid: \w+/, 'guid: 12e45678901234567890123456789012')
      .replace('globalScale: 1', 'globalScale: 2')
      .replace('loopTime: 1', 'loopTime: 0')}${remap}`.replaceAll('\n', '\r\n');
  const meta = (await again(first, second, edit)).get('hero.fbx.meta');
  expect(meta).toContain('guid: 12e45678901234567890123456789012\n');
  expect(meta).toContain(remap);
  const { meshes, animations } = parse(meta).ModelImporter;
  expect(meshes.globalScale).toBe(2);
  expect(animations.clipAnimations).toMatchObject([
    { name: 'Walk', lastFrame: 60, loopTime: 0, events: [{}, {}] },
    { name: 'Run', loopTime: 1 },
  ]);
  await expect(again(first, second, () => 'a: [')).rejects.toThrow('hero.fbx.meta cannot be read');
});

test.each([{}, { rootMotion: false, inPlace: true }])(
  "Unreal's FBX has one root bone on top, with %o",
  async (travel) => {
    const { bytes, text } = await exported('unreal', addSequences(EMPTY_PROJECT, [walkAlong({})]), travel);
    const root = new FBXLoader().parse(bytes('hero.fbx').slice().buffer, '');
    expect(root.children.filter((node) => !node.isMesh).map(({ name, isBone }) => [name, isBone])).toEqual([
      ['Root', true],
    ]);
    expect(JSON.parse(text('hero_unreal.json'))).toMatchObject({
      rootMotion: !travel.inPlace,
      clips: [{ name: root.animations[0].name, loops: true }],
    });
  },
);

test('a clip is fitted to whole frames with its stride kept, and its error is that of keys on those frames', async () => {
  const walk = stretch(named('Walk')[0], 1010);
  const project = addSequences(EMPTY_PROJECT, [walk]);
  const [fine, coarse] = await Promise.all([30, 8].map((frameRate) => exported('blender', { ...project, frameRate })));
  const [{ duration, tracks }] = (await loadGlb(fine.bytes('hero.glb'))).animations;
  expect(duration).toBe(1);
  expect(tracks.find(({ name }) => name === 'Root.position').values.at(-1)).toBeCloseTo(
    travelBetween(walk, 0, 1010).z,
    2,
  );
  expect(coarse.reports[0].worstError).toBeGreaterThan(3 * fine.reports[0].worstError);
});

test("users' names stay text in scenes, settings, scripts and pages", async () => {
  const names = ['a"]\n[node name="x', "#: - '{x}\\", '</script><b>', 'Start', 'Cycle ride_loop'];
  const [turn] = named('TurnLeft90');
  const base = addSequences(
    EMPTY_PROJECT,
    names.map(() => turn),
  );
  const project = base.sequences.reduce(
    (done, { id }, at) =>
      editSequence(done, id, (each) => ({
        ...each,
        name: names[at],
        marks: [{ kind: 'event', frame: 1, name: names[at], payload: 0 }],
      })),
    base,
  );
  const [godot, unity, unreal] = await Promise.all(
    ['godot', 'unity', 'unreal'].map((format) => exported(format, project)),
  );
  const sections = sceneSections(godot.text('hero.tscn'));
  expect(sections.filter(({ tag }) => tag === 'node')).toHaveLength(4);
  const { events } = JSON.parse(sections.find(({ id }) => id === 'manikin_machine')['metadata/manikin']);
  expect(events.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
  for (const { name } of unpackGlb(godot.bytes('hero.glb')).json.animations)
    expect(name).not.toMatch(/^(loop|cycle|start$)|(loop|cycle)$/i);
  const { clipAnimations } = parse(unity.text('hero.fbx.meta')).ModelImporter.animations;
  expect(clipAnimations.flatMap((clip) => clip.events.map(({ data }) => data))).toEqual(expect.arrayContaining(names));
  for (const { name } of JSON.parse(unreal.text('hero_unreal.json')).clips) expect(name).toMatch(/^\w+$/);
});

import { createNamer } from '../../base/text.ts';
import { hashBytes } from '../../runtime/clip/hash.ts';
import type { Condition } from '../../runtime/controller/steering.ts';
import { fbxName } from '../fbx/write/document.ts';
import { fbxForEngine } from './fbxForEngine.ts';
import { humanoidOf } from './humanoid.ts';
import { type EngineClip, type EngineFiles, type EngineSource, jsonFile, nameClips, textFile } from './source.ts';
import { startState, stateLinks } from './states.ts';
import { fbxMeta } from './unityMeta.ts';
import { controllerScript } from './unityScript.ts';

interface AnimatorCondition {
  readonly parameter: string;
  readonly mode: 'If' | 'Greater' | 'Less';
  readonly value: number;
}

function hexHash(text: string): string {
  return hashBytes(new TextEncoder().encode(text)).toString(16).padStart(16, '0');
}

/** A dot or a slash would make a path of a state's name. */
function stateName(name: string): string {
  return fbxName(name).replaceAll(/[./]/g, '_').trim() || 'Clip';
}

/** Unity's conditions must all hold, and know no size of a value. So one of ours gives several ways, of which any will do. */
function waysOf({ parameter, test, value }: Condition, isTrigger: boolean): AnimatorCondition[][] {
  const compare = (mode: AnimatorCondition['mode'], limit: number): AnimatorCondition => ({
    parameter,
    mode,
    value: limit,
  });
  if (isTrigger) return test === 'above' || test === 'beyond' ? [[compare('If', 0)]] : [[]];
  if (test === 'beyond') return [[compare('Greater', value)], [compare('Less', -value)]];
  if (test === 'within') return [[compare('Less', value), compare('Greater', -value)]];
  return [[compare(test === 'above' ? 'Greater' : 'Less', value)]];
}

/** What the editor script reads. Unity has no requests, so a transition that waits for one is left out. */
function animator({ graph }: EngineSource, clips: readonly EngineClip[], id: string): object {
  const { parameters = [], spaces = [], sequences } = graph;
  const freshName = createNamer(clips.map(({ name }) => name));
  const takeOf = (sequence: string): string => clips[sequences.findIndex(({ name }) => name === sequence)].name;
  const isTrigger = ({ parameter }: Condition): boolean =>
    parameters.some(({ name, trigger }) => trigger && name === parameter);
  const links = stateLinks(graph)
    .filter(({ isAutomatic }) => isAutomatic)
    .flatMap(({ from, to, conditions, after, entry, blend }) => {
      // An exit time is a moment and not a start, so conditions that may hold later go without one.
      const exit = conditions.length === 0 ? after || 1 : after === 1 ? 1 : 0;
      return conditions
        .reduce<AnimatorCondition[][]>(
          (ways, each) => ways.flatMap((way) => waysOf(each, isTrigger(each)).map((more) => [...way, ...more])),
          [[]],
        )
        .map((way) => ({ from, to, exit, entry, blend, conditions: way }));
    });
  return {
    id,
    start: startState(graph),
    parameters: parameters.map(({ name, trigger }) => ({ name, trigger })),
    states: [
      ...clips.map(({ name }) => ({ name, axes: [], points: [{ take: name, x: 0, y: 0 }] })),
      ...spaces.map((space) => ({
        name: freshName(stateName(space.name)),
        axes: space.parameters,
        points: space.clips.map(({ sequence, at: [x, y = 0] }) => ({ take: takeOf(sequence), x, y })),
      })),
    ],
    links,
  };
}

export async function unityFiles(source: EngineSource): Promise<EngineFiles> {
  const { stem, rig, figure, frameRate, settings } = source;
  const clips = nameClips(source, stateName);
  const { bytes, images, names, root, notes } = await fbxForEngine(source);
  const nameOf = (bone: number): string =>
    names.get(figure.nodes[figure.skeleton.figureBones.indexOf(bone)]) ?? rig.bones[bone].name;
  const slots = humanoidOf(rig);
  const humanoid = slots && new Map([...slots].map(([slot, bone]) => [slot, nameOf(bone)]));
  const id = hexHash(`${stem} ${rig.id}`);
  const meta = fbxMeta({ guid: id + hexHash(id), clips, frameRate, rootMotion: settings.rootMotion, root, humanoid });
  return {
    files: [
      { name: `${stem}.fbx`, bytes },
      textFile(`${stem}.fbx.meta`, meta, 'mergeMeta'),
      jsonFile(`${stem}.animator.json`, animator(source, clips, id)),
      textFile(`${stem}.animator.cs`, controllerScript(id)),
      // Unity does not take textures out of an FBX by itself, but finds them beside it.
      ...images,
    ],
    notes,
  };
}

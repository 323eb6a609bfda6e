import { FileLoader, LoaderUtils, type LoadingManager } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { InputError, openClip, openSkeleton, readGraph } from '../shared/index.ts';
import { type BuiltFiles, Character } from './character.ts';

export interface LoadOptions {
  /** For a model that needs decoders or plug-ins. */
  readonly loader?: GLTFLoader;
  /** Follows every file's progress, and may change its address. The loader's own, if absent. */
  readonly manager?: LoadingManager;
}

async function loadBuiltFiles(graphUrl: string, manager: LoadingManager): Promise<BuiltFiles> {
  const loader = new FileLoader(manager).setResponseType('arraybuffer');
  const load = (url: string): Promise<ArrayBuffer> => loader.loadAsync(url) as Promise<ArrayBuffer>;
  const beside = (name: string): Promise<ArrayBuffer> =>
    load(LoaderUtils.extractUrlBase(graphUrl) + encodeURIComponent(name));
  const graph = readGraph(await load(graphUrl), graphUrl);
  const names = graph.sequences.map(({ clip }) => {
    if (clip === null) throw new InputError(`${graphUrl} names no clips. Use the graph of an export of built clips.`);
    return clip;
  });
  const [skeleton, ...clips] = await Promise.all([graph.skeleton, ...names].map(beside));
  return {
    graph,
    skeleton: openSkeleton(skeleton, graph.skeleton),
    clips: clips.map((bytes, index) => openClip(bytes, names[index])),
  };
}

/**
 * Loads a GLB, and a graph with the skeleton and clips that lie beside it.
 *
 * @example
 * const hero = await loadCharacter('hero.glb', 'hero.graph.json');
 */
export async function loadCharacter(modelUrl: string, graphUrl: string, options: LoadOptions = {}): Promise<Character> {
  const { loader = new GLTFLoader(options.manager), manager = loader.manager } = options;
  const [{ scene }, files] = await Promise.all([loader.loadAsync(modelUrl), loadBuiltFiles(graphUrl, manager)]);
  return new Character(scene, files);
}

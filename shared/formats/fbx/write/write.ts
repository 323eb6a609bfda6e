import type { Transform } from '../../../base/math/matrix.ts';
import { range } from '../../../base/math/scalar.ts';
import type { Vec3 } from '../../../base/math/vector.ts';
import type { ExportedFile } from '../../export/report.ts';
import { decodeAccessors } from '../../gltf/accessors.ts';
import type { GltfAsset } from '../../gltf/schema.ts';
import { nodeTransform } from '../../gltf/skeleton.ts';
import { group, int, record } from './binary.ts';
import { animatable, FbxDocument, properties, property, SCENE_ROOT, version } from './document.ts';
import { addShapes, geometryFields, partsOf } from './geometry.ts';
import { MaterialWriter } from './materials.ts';
import { fbxScene, inverse, type Matrix, matrixOf, product } from './scene.ts';
import { addSkin, bindPoseOf } from './skin.ts';
import { addTakes, MODEL_PROPERTIES, modelValues } from './takes.ts';

const CENTIMETRES: Vec3 = [100, 100, 100];
/** A child takes its parent's whole matrix, as in glTF. */
const INHERIT_ALL = 1;

export interface FbxOptions {
  readonly frameRate: number;
  /** Starts the names of the images. */
  readonly stem: string;
  /** Is applied to the whole scene, in metres. */
  readonly placement?: Transform;
  /** The name of a still bone to put on top. */
  readonly addedRoot?: string;
}

export interface WrittenFbx {
  readonly bytes: Uint8Array;
  /** Copies of the embedded images, for a reader that looks only beside the file. */
  readonly images: readonly ExportedFile[];
  /** By node: the name of its model. */
  readonly names: ReadonlyMap<number, string>;
  readonly notes: readonly string[];
}

function addModel(
  document: FbxDocument,
  name: string,
  type: 'LimbNode' | 'Null' | 'Mesh',
  parent: bigint,
  values = modelValues(nodeTransform({})),
): bigint {
  const id = document.add('Model', name, type, [
    version(232),
    properties(
      ...MODEL_PROPERTIES.map((each, kind) => animatable(each, each, ...values[kind])),
      property('InheritType', 'enum', '', int(INHERIT_ALL)),
      property('DefaultAttributeIndex', 'int', 'Integer', int(0)),
    ),
    record('Shading', true),
    record('Culling', 'CullingOff'),
  ]);
  document.connect(id, parent);
  if (type !== 'Mesh') {
    document.connect(
      document.add('NodeAttribute', name, type, [record('TypeFlags', type === 'Null' ? 'Null' : 'Skeleton')]),
      id,
    );
  }
  return id;
}

/** A glTF's scene as a binary FBX, with a take for each animation. */
export async function writeFbx(asset: GltfAsset, options: FbxOptions): Promise<WrittenFbx> {
  const { json } = asset;
  const decoded = await decodeAccessors(asset, "The project's model", range(json.accessors.length));
  const scene = fbxScene(json, product(matrixOf({ scale: CENTIMETRES }), matrixOf(options.placement ?? {})));
  const document = new FbxDocument();
  const materials = new MaterialWriter(document, asset, options.stem);
  const rest = scene.pose((node) => nodeTransform(json.nodes[node])).map((transform) => modelValues(transform));
  const ids = new Map<number, bigint>();
  const shapes = new Map<number, bigint[]>();
  const binding = bindPoseOf(json, scene, decoded);
  const bindPose = new Map<bigint, Matrix>();

  const addMesh = (node: number, model: () => bigint, rigid: Matrix): void => {
    const { mesh: index = -1, skin } = json.nodes[node];
    const parts = partsOf(json.meshes[index], decoded);
    if (parts.length === 0) return;
    const id = model();
    const placement = skin === undefined ? rigid : binding.placements[skin];
    const own = parts.map(({ primitive }) => materials.idOf(Number(primitive.material ?? -1)));
    const used = [...new Set(own)];
    const fields = geometryFields(
      parts,
      decoded,
      placement,
      own.map((each) => used.indexOf(each)),
    );
    const geometry = document.add('Geometry', String(json.meshes[index].name ?? 'Mesh'), 'Mesh', fields);
    for (const each of [geometry, ...used]) document.connect(each, id);
    shapes.set(node, addShapes(document, geometry, json.meshes[index], parts, decoded, placement));
    if (skin === undefined) return;
    addSkin(document, geometry, json.skins[skin], parts, binding, ids);
    bindPose.set(id, matrixOf({}));
  };
  const meshModel = (node: number, parent: bigint): bigint =>
    addModel(document, scene.freshName(json.nodes[node].name || 'Mesh'), 'Mesh', parent);

  const top = options.addedRoot
    ? addModel(document, scene.freshName(options.addedRoot), 'LimbNode', SCENE_ROOT)
    : SCENE_ROOT;
  if (options.addedRoot) bindPose.set(top, matrixOf({}));
  for (const [index, { node, name, parent, isBone, unscale }] of scene.models.entries()) {
    const hasMesh = json.nodes[node].mesh !== undefined && !scene.looseMeshes.includes(node);
    const type = isBone ? 'LimbNode' : hasMesh ? 'Mesh' : 'Null';
    const id = addModel(document, name, type, ids.get(parent) ?? (isBone ? top : SCENE_ROOT), rest[index]);
    ids.set(node, id);
    if (isBone) bindPose.set(id, binding.bound.get(node) ?? matrixOf({}));
    if (hasMesh) addMesh(node, () => (isBone ? meshModel(node, id) : id), inverse(unscale));
  }
  for (const node of scene.looseMeshes) addMesh(node, () => meshModel(node, SCENE_ROOT), scene.rest[node]);

  const posed = [...bindPose].map(([id, matrix]) =>
    group('PoseNode', [], [record('Node', id), record('Matrix', matrix)]),
  );
  document.add('Pose', 'BindPose', 'BindPose', [
    record('Type', 'BindPose'),
    version(100),
    record('NbPoseNodes', int(posed.length)),
    ...posed,
  ]);
  addTakes(document, { json, decoded, scene, frameRate: options.frameRate, ids, shapes }, rest);
  return {
    bytes: document.encode(options.frameRate),
    images: materials.images,
    names: new Map(scene.models.map(({ node, name }) => [node, name])),
    notes: [...materials.notes],
  };
}

import {
  BufferAttribute,
  type BufferGeometry,
  DataTexture,
  DetachedBindMode,
  FloatType,
  Group,
  InstancedBufferGeometry,
  type Material,
  Matrix4,
  type Mesh,
  MeshDepthMaterial,
  type Object3D,
  RGBADepthPacking,
  RGBAFormat,
  Skeleton,
  SkinnedMesh,
} from 'three';
import { Driver, Crowd as Drivers, GraphClips } from '../shared/index.ts';
import type { Character } from './character.ts';

/** Takes the place of three.js's own, and reads a row of the texture for each instance. */
const SKINNING = `
uniform mat4 bindMatrix;
uniform mat4 bindMatrixInverse;
uniform highp sampler2D crowdMatrices;
uniform int firstJoint;
mat4 getBoneMatrix(const in float joint) {
  ivec2 at = ivec2(4 * (firstJoint + int(joint)), gl_InstanceID);
  return mat4(
    texelFetch(crowdMatrices, at, 0),
    texelFetch(crowdMatrices, at + ivec2(1, 0), 0),
    texelFetch(crowdMatrices, at + ivec2(2, 0), 0),
    texelFetch(crowdMatrices, at + ivec2(3, 0), 0));
}`;

interface Joint {
  readonly bone: number | null;
  readonly inverseBind: Matrix4;
}

/** A node that is no bone, such as a prop, goes with the bone above it. */
function jointOf({ bones, model }: Character, node: Object3D, inverseBind: Matrix4): Joint {
  let carrier = node;
  for (; carrier !== model && carrier.parent && !bones.includes(carrier); carrier = carrier.parent)
    inverseBind.premultiply(carrier.matrix);
  return { bone: carrier === model ? null : bones.indexOf(carrier), inverseBind };
}

function jointsOf(character: Character, mesh: Mesh): Joint[] {
  if (!('isSkinnedMesh' in mesh)) return [jointOf(character, mesh, new Matrix4())];
  const { skeleton, bindMatrix } = mesh as SkinnedMesh;
  return skeleton.bones.map((node, at) =>
    jointOf(character, node, skeleton.boneInverses[at].clone().multiply(bindMatrix)),
  );
}

/** It shares the source's vertices. A rigid mesh is bound wholly to its one joint. */
function instanced({ index, attributes, groups }: BufferGeometry, instanceCount: number): InstancedBufferGeometry {
  const geometry = Object.assign(new InstancedBufferGeometry(), {
    index,
    attributes: { ...attributes },
    groups,
    instanceCount,
  });
  if (!geometry.hasAttribute('skinIndex')) {
    const zeros = new Float32Array(4 * attributes.position.count);
    geometry.setAttribute('skinIndex', new BufferAttribute(zeros, 4));
    geometry.setAttribute(
      'skinWeight',
      new BufferAttribute(
        zeros.map((_, at) => Number(at % 4 === 0)),
        4,
      ),
    );
  }
  return geometry;
}

/**
 * Copies of a character, each with a driver of its own. `WebGLRenderer` draws each mesh once for them all.
 *
 * @example
 * const crowd = new Crowd(hero, 500);
 * crowd.drivers[0].setParameter('forward', 1.5);
 * crowd.update(1 / 60);
 */
export class Crowd extends Group {
  /** Their placements are over the crowd's own floor. */
  readonly drivers: readonly Driver[];
  readonly #drivers: Drivers;
  readonly #texture: DataTexture;

  constructor(character: Character, count: number) {
    super();
    const { graph, skeleton, clips } = character.files;
    const meshes: Mesh[] = [];
    character.updateMatrixWorld();
    character.model.traverseVisible((node) => 'isMesh' in node && meshes.push(node as Mesh));
    const byMesh = meshes.map((mesh) => jointsOf(character, mesh));
    // The parts of one skin have the same joints, and share their matrices.
    const signatures = byMesh.map((own) => JSON.stringify(own));
    const joints: Joint[] = [];
    const firsts: number[] = [];
    for (const [at, own] of byMesh.entries())
      firsts[at] = firsts[signatures.indexOf(signatures[at])] ?? joints.push(...own) - own.length;

    this.drivers = Array.from({ length: count }, () => new Driver(graph));
    this.#drivers = new Drivers(new GraphClips(graph, skeleton, clips), this.drivers, {
      joints: joints.map(({ bone }) => bone),
      inverseBinds: joints.flatMap(({ inverseBind }) => inverseBind.elements),
      stand: character.model.matrix.elements,
    });
    this.#texture = new DataTexture(this.#drivers.matrices, 4 * joints.length, count, RGBAFormat, FloatType);
    for (const [at, mesh] of meshes.entries()) this.add(this.#drawn(mesh, firsts[at]));
    this.update(0);
  }

  #drawn({ geometry, material, castShadow, receiveShadow }: Mesh, firstJoint: number): SkinnedMesh {
    const reading = (own: Material): Material => {
      own.onBeforeCompile = (shader) => {
        Object.assign(shader.uniforms, { crowdMatrices: { value: this.#texture }, firstJoint: { value: firstJoint } });
        shader.vertexShader = shader.vertexShader.replace('#include <skinning_pars_vertex>', SKINNING);
      };
      return own;
    };
    const materials = Array.isArray(material)
      ? material.map((each) => reading(each.clone()))
      : reading(material.clone());
    const mesh = new SkinnedMesh(instanced(geometry, this.drivers.length), materials);
    mesh.bind(new Skeleton(), new Matrix4());
    // Its bounds are not those of one figure, and sorting would work them out from bones that it lacks.
    mesh.geometry.computeBoundingSphere();
    return Object.assign(mesh, {
      bindMode: DetachedBindMode,
      boundingSphere: mesh.geometry.boundingSphere,
      frustumCulled: false,
      raycast: () => {},
      castShadow,
      receiveShadow,
      customDepthMaterial: reading(new MeshDepthMaterial({ depthPacking: RGBADepthPacking })),
    });
  }

  /** Plays every driver on by a time in seconds. */
  update(seconds: number): void {
    this.#drivers.update(seconds);
    this.#texture.needsUpdate = true;
  }

  /** Frees its texture and its materials. The character's own are left alone. */
  override dispose(): void {
    this.#texture.dispose();
    for (const { material, customDepthMaterial, skeleton } of this.children as SkinnedMesh[]) {
      for (const each of [material, customDepthMaterial, skeleton].flat()) each?.dispose();
    }
  }
}

import { type Object3D, Vector3 } from 'three';
import { InputError, type Skeleton } from '../shared/index.ts';

/** The name in the file. three.js changes `name` to make it unique and fit for its animation paths. */
function nameOf(node: Object3D): string {
  return node.userData.name ?? node.name;
}

/** An import names a node that has no name "Node 7", and the second of two with one name "Spine 2". */
function mayBeRenamed(node: Object3D, boneName: string): boolean {
  const stem = /^(.*) \d+$/s.exec(boneName)?.[1];
  return stem === nameOf(node) || (stem === 'Node' && !node.userData.name);
}

/** The nodes one and two levels down. A GLB with root motion has a root that its built skeleton lacks. */
function nodesBelow({ children }: Object3D): Object3D[] {
  return [...children, ...children.flatMap((child) => child.children)];
}

/**
 * For each of the skeleton's bones, its node in the model.
 * @throws InputError if a bone has no node under its parent's.
 */
export function boneNodes(model: Object3D, skeleton: Skeleton): Object3D[] {
  const nodes: Object3D[] = [];
  for (const [bone, name] of skeleton.names.entries()) {
    const parent = skeleton.parents[bone];
    const above = nodes[parent] ?? model;
    const free = nodesBelow(above).filter((node) => !nodes.includes(node));
    const named = free.filter((node) => nameOf(node) === name);
    const rest = new Vector3(...skeleton.getRest(bone).translation);
    const distance = (node: Object3D): number => {
      const place = node.parent === above ? node.position : node.position.clone().add(node.parent?.position ?? rest);
      return place.distanceTo(rest);
    };
    const isLeaf = skeleton.subtreeEnds[bone] === bone + 1;
    const [node] = (named.length > 0 ? named : free.filter((each) => mayBeRenamed(each, name)))
      .filter(({ children }) => isLeaf || children.length > 0)
      .sort((a, b) => distance(a) - distance(b));
    if (!node) {
      const place = parent < 0 ? 'at its top' : `under "${skeleton.names[parent]}"`;
      throw new InputError(`The model has no bone "${name}" ${place}. Export the model and its clips together.`);
    }
    nodes.push(node);
  }
  return nodes;
}

import { z } from 'zod';
import type { Rig } from '../../model/rig/rig.ts';
import { unpackGlb } from './container.ts';
import type { GltfJson } from './schema.ts';

// A VRM is a GLB with an extension that says, among much else, which node is which bone of a human. Models keep all
// their extensions and their nodes' indices, so a VRM's GLB is still a VRM.

const node = z.int().min(0);
const version1 = z.object({
  VRMC_vrm: z.object({ humanoid: z.object({ humanBones: z.record(z.string(), z.object({ node })) }) }),
});
/** Some exporters list the bones that a model lacks, with node −1. */
const version0 = z.object({
  VRM: z.object({
    humanoid: z.object({ humanBones: z.array(z.object({ bone: z.string(), node: z.int().optional() })) }),
  }),
});

/** VRM 0 named a thumb's bones as it did a finger's. */
function asVersion1(role: string): string {
  return role.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal');
}

/** The node of each role, as VRM 1 names them: "hips", "leftUpperLeg". Empty for any other glTF. */
export function humanoidNodes({ extensions, nodes }: GltfJson): Map<string, number> {
  const [current, old] = [
    version1.safeParse(extensions, { jitless: true }),
    version0.safeParse(extensions, { jitless: true }),
  ];
  const listed: [string, number][] = current.success
    ? Object.entries(current.data.VRMC_vrm.humanoid.humanBones).map(([role, bone]) => [role, bone.node])
    : (old.data?.VRM.humanoid.humanBones.map((each) => [asVersion1(each.bone), each.node ?? -1]) ?? []);
  return new Map(listed.filter(([, index]) => nodes[index]));
}

/** The bone of each role. @param nodes For each bone, its node. */
export function humanoidBones(json: GltfJson, nodes: readonly number[]): Map<string, number> {
  const bones = [...humanoidNodes(json)].map(([role, node]) => [role, nodes.indexOf(node)] as const);
  return new Map(bones.filter(([, bone]) => bone >= 0));
}

export function isVrm({ look }: Rig): boolean {
  return look.kind === 'model' && humanoidNodes(unpackGlb(look.model.glb).json).size > 0;
}

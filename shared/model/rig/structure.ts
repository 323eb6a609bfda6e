import { range } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { sentenceCase } from '../../base/text.ts';
import type { Channel, ChannelValues, Limb, PoseValues, Rig, Side } from './rig.ts';

/** For each bone, its channels in their listed order. */
export const channelsByBone = memoize((rig: Rig): readonly (readonly number[])[] => {
  const lists = rig.bones.map((): number[] => []);
  for (const [index, { bone }] of rig.channels.entries()) lists[bone]?.push(index);
  return lists;
});

/** A bone and all below it, parents first. */
export function subtree(rig: Rig, root: number): number[] {
  const members = new Set([root]);
  for (let bone = root + 1; bone < rig.bones.length; bone++) {
    if (members.has(rig.bones[bone].parent)) members.add(bone);
  }
  return [...members];
}

export function channelsOfBones(rig: Rig, bones: readonly number[]): number[] {
  return bones.flatMap((bone) => channelsByBone(rig)[bone]);
}

/** All of a limb's bones, parents first: its root, its end, its followers, and all below those. */
export function limbBones(rig: Rig, limb: Limb): number[] {
  return range(rig.bones.length).filter((bone) => limbOf(rig, bone) === limb);
}

export function limbChannels(rig: Rig, limb: Limb): number[] {
  return channelsOfBones(rig, limbBones(rig, limb));
}

export function allChannels(rig: Rig): number[] {
  return range(rig.channels.length);
}

const limbsByBone = memoize((rig: Rig): readonly (Limb | undefined)[] => {
  const limbs: (Limb | undefined)[] = [];
  for (const [index, { parent }] of rig.bones.entries()) {
    const starts = ({ root, end, followers }: Limb): boolean => [root, end, ...followers].includes(index);
    limbs.push(rig.limbs.find(starts) ?? limbs[parent]);
  }
  return limbs;
});

export function limbOf(rig: Rig, bone: number): Limb | undefined {
  return limbsByBone(rig)[bone];
}

export function sideOf(rig: Rig, bone: number): Side | undefined {
  const side = limbOf(rig, bone)?.side;
  return side === 'centre' ? undefined : side;
}

export interface MirrorImage {
  readonly channel: number;
  readonly sign: 1 | -1;
}

/** For each channel, where mirroring takes it. One with no partner stays as it is. */
export const mirrorImages = memoize((rig: Rig): readonly MirrorImage[] => {
  const images = rig.channels.map((_, channel): MirrorImage => ({ channel, sign: 1 }));
  for (const { left, right, sign } of rig.mirror) {
    images[left] = { channel: right, sign };
    images[right] = { channel: left, sign };
  }
  return images;
});

/** The same bone on the other side, or the bone itself if it has no partner. */
export function oppositeBone(rig: Rig, bone: number): number {
  const [channel] = channelsByBone(rig)[bone];
  return channel === undefined ? bone : rig.channels[mirrorImages(rig)[channel].channel].bone;
}

/** The joint that moves a bone: the bone itself or its nearest ancestor with a channel. −1 if there is none. */
export function jointOf(rig: Rig, bone: number): number {
  let joint = bone;
  while (joint >= 0 && channelsByBone(rig)[joint].length === 0) joint = rig.bones[joint].parent;
  return joint;
}

/** The bones that have channels. */
export function joints(rig: Rig): number[] {
  return range(rig.bones.length).filter((bone) => channelsByBone(rig)[bone].length > 0);
}

/** A bone's name for the interface. Users' own names are shown as they wrote them. */
export function boneLabel(rig: Rig, bone: number): string {
  const { name } = rig.bones[bone];
  return rig.look.kind === 'mannequin' || rig.look.kind === 'human' ? sentenceCase(name) : name;
}

/** A bone, its parent, and so on up to its root. */
export function lineage({ bones }: Rig, bone: number): number[] {
  const line: number[] = [];
  for (let at = bone; at >= 0; at = bones[at].parent) line.push(at);
  return line;
}

/** Some bones and all above them, parents first. */
export function withAncestors(rig: Rig, bones: readonly number[]): number[] {
  return [...new Set(bones.flatMap((bone) => lineage(rig, bone)))].sort((a, b) => a - b);
}

export function channelsOfKind(rig: Rig, bone: number, kind: Channel['kind']): number[] {
  return (channelsByBone(rig)[bone] ?? []).filter((channel) => rig.channels[channel].kind === kind);
}

/** The given channels of a pose. */
export function pickValues(pose: PoseValues, channels: readonly number[]): ChannelValues {
  return new Map(channels.map((channel) => [channel, pose[channel]]));
}

/** The lowest bone that is, or is above, each of these. −1 if they have different roots. */
export function commonAncestor(rig: Rig, bones: readonly number[]): number {
  const lines = bones.map((bone) => lineage(rig, bone));
  return lines[0]?.find((bone) => lines.every((line) => line.includes(bone))) ?? -1;
}

export const childrenOf = memoize((bones: Rig['bones']): readonly (readonly number[])[] => {
  const children = bones.map((): number[] => []);
  for (const [bone, { parent }] of bones.entries()) children[parent]?.push(bone);
  return children;
});

/** The bones that hang from these, or from nothing, and are not among them. */
export function hangingFrom(rig: Rig, bones: readonly number[]): number[] {
  const hangs = (parent: number): boolean => parent < 0 || bones.includes(parent);
  return [...rig.bones.keys()].filter((bone) => !bones.includes(bone) && hangs(rig.bones[bone].parent));
}

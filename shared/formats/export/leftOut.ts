import { plural } from '../../base/text.ts';
import { travels } from '../../evaluate/path.ts';
import type { ExportFormat } from '../../model/project/exportSettings.ts';
import { hasMorphs } from '../../model/rig/model.ts';
import { hasPlainPath } from '../../model/sequence/path.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { columnsOf } from '../../model/sequence/track.ts';
import { type TravelSettings, withExportedPath } from './travel.ts';

const FORMAT_NAMES: Readonly<Record<ExportFormat, string>> = {
  glb: 'A GLB',
  fbx: 'An FBX',
  clip: 'A built clip',
  bvh: 'BVH',
  godot: 'The scene',
  unity: 'The FBX',
  unreal: 'The FBX',
  blender: 'A GLB',
  three: 'A built clip',
};

function scalesBones({ rig, tracks }: Sequence): boolean {
  const isKeyed = (channel: number): boolean => columnsOf(tracks[channel]).values.some((value) => value !== 0);
  return rig.channels.some(({ kind }, channel) => kind === 'scale' && isKeyed(channel));
}

function travelLeftOut(sequence: Sequence, settings: TravelSettings): string[] {
  if (!['bvh', 'fbx'].includes(settings.format) || settings.rootMotion) return [];
  const exported = withExportedPath(sequence, settings);
  if (!travels(exported)) return [];
  const travel = hasPlainPath(exported) ? `speed of ${exported.speed} mm/s` : 'path';
  return [`Its ${travel} is left out, so it plays in place. Export with root motion to keep it.`];
}

/** What a format cannot hold of a sequence, in whole sentences. `hasGraph` says whether a graph file goes with it. */
export function leftOut(sequence: Sequence, settings: TravelSettings, hasGraph: boolean): string[] {
  const { rig, marks, modelAnimation } = sequence;
  const { format } = settings;
  const isBvh = format === 'bvh';
  const isBare = isBvh || format === 'fbx';
  const inFbx = format === 'unity' || format === 'unreal';
  const isBuilt = format === 'clip';
  const counted = (count: number, noun: string): string | false => count > 0 && plural(count, noun);
  const marked = (kind: string): number => marks.filter((mark) => mark.kind === kind).length;
  const lost = [
    isBare && loops(sequence) && 'looping',
    isBvh && scalesBones(sequence) && 'bones’ scale',
    isBare && counted(marked('event'), 'event'),
    (isBare || inFbx) && counted(marked('marker'), 'marker'),
    (isBare || inFbx) && counted(sequence.customChannels.length, 'custom track'),
    isBare && marked('exit') + marked('entry') > 0 && 'transitions',
    (isBvh || isBuilt) && rig.look.kind === 'model' && hasMorphs(rig.look.model, modelAnimation) && 'morph animation',
    !isBuilt && counted(sequence.contacts?.length ?? 0, 'edited contact'),
    (isBvh || isBuilt) && counted(sequence.props.length, 'prop'),
    !hasGraph && sequence.priority !== 0 && 'priority',
    !hasGraph && sequence.parts !== null && 'part list',
    !isBuilt && sequence.rootMotion !== null && 'root-motion settings',
  ].filter((each) => each !== false);
  const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(lost);
  return [
    ...travelLeftOut(sequence, settings),
    ...(lost.length > 0 ? [`${FORMAT_NAMES[format]} has no place for its ${list}.`] : []),
  ];
}

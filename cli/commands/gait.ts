import { addSequences } from '@manikin/shared/edit/project';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { OUTPUT_TYPES } from '@manikin/shared/formats/outputTypes';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import {
  GAIT_HANDS,
  GAIT_SLIDER_NAMES,
  type GaitSettings,
  type GaitSliderName,
  type GaitStyle,
  PACES,
} from '@manikin/shared/model/sequence/gait';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { clipsFor } from '@manikin/shared/tools/gait/clips';
import { addGaitSet, gaitOptionsOf } from '@manikin/shared/tools/gait/inProject';
import { GaitMaker } from '@manikin/shared/tools/gait/newGait';
import { styleSettings } from '@manikin/shared/tools/gait/styles';
import { checkedOptions, type DestinationOptions, writeEach } from '../destination.ts';
import { type InputOptions, openInput } from '../inputs.ts';
import { onlyPart, writePart } from '../outputs.ts';
import { findRig, refuseDoubted } from '../rigs.ts';
import { progressOf, UsageError } from '../terminal.ts';

interface GaitOptions extends InputOptions, DestinationOptions, Partial<Record<GaitSliderName, number>> {
  readonly rig?: string;
  readonly set?: boolean;
  readonly clip?: string;
  readonly style: GaitStyle;
  readonly speed?: number;
  readonly cadence?: number;
  readonly hands?: string;
  readonly upperBody?: string;
  readonly fps?: number;
}

function settingsOf(given: GaitOptions): GaitSettings {
  const preset = styleSettings(given.style);
  const byPace = (name: 'speed' | 'cadence'): GaitSettings['speed'] =>
    Object.fromEntries(PACES.map((pace) => [pace, given[name] ?? preset[name][pace]])) as GaitSettings['speed'];
  return {
    ...preset,
    ...Object.fromEntries(GAIT_SLIDER_NAMES.map((name) => [name, given[name] ?? preset[name]])),
    speed: byPace('speed'),
    cadence: byPace('cadence'),
    hands: GAIT_HANDS.find((shape) => shape.toLowerCase() === given.hands) ?? preset.hands,
    upperBody: given.upperBody ?? null,
  };
}

export async function gait(given: GaitOptions): Promise<void> {
  const options = checkedOptions(given);
  if (given.set && given.to === undefined && OUTPUT_TYPES[options.format].holds === 'sequence') {
    throw new UsageError(`${given.output} can hold one sequence. Add "--to ${options.format}" to write a folder.`);
  }
  const rig = await findRig(given.rig ?? (options.format === 'rot' ? 'classic' : 'human'), given);
  refuseDoubted(rig);
  const settings = settingsOf(given);
  const isInProject = given.upperBody !== undefined && given.rig?.toLowerCase().endsWith('.manikin');
  const { poses } = isInProject ? (await openInput(given.rig ?? '', given)).project : EMPTY_PROJECT;
  const empty = {
    ...EMPTY_PROJECT,
    frameRate: given.fps ?? EMPTY_PROJECT.frameRate,
    poses: poses.filter((pose) => pose.rig === rig.id && pose.name === given.upperBody),
  };
  const maker = new GaitMaker(rig, settings, gaitOptionsOf(empty, rig, settings, skinOf(rig)));
  const names = given.set ? clipsFor(rig).map(({ name }) => name) : [given.clip ?? 'Walk'];
  const showProgress = progressOf('Making the clips');
  const clips = names.map((name, index): Sequence => {
    showProgress(index / names.length);
    return maker.make(name);
  });
  const project = given.set ? addGaitSet(empty, clips) : addSequences(empty, clips);
  if (given.to === undefined) await writePart(onlyPart(project, given.output, options.format), given.output, options);
  else await writeEach(project, given.output, rig.name, options);
}

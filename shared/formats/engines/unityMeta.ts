// A model's import settings, which Unity keeps beside it in YAML. Fields that are left out take Unity's defaults.

import { parse, stringify } from 'yaml';
import { InputError, messageOf } from '../../base/errors.ts';
import { rounded } from '../../base/math/scalar.ts';
import type { EngineClip } from './source.ts';

const ANIMATION_TYPES = { generic: 2, humanoid: 3 };
/** What the user's own component calls its method, to hear events. */
const EVENT_METHOD = 'OnManikinEvent';
const NEEDS_NO_RECEIVER = 1;
const NO_MASK = 3;
const NOTHING = { instanceID: 0 };
/** An export changes these of a clip that is there already, unless the user has. */
const FOLLOWED = ['lastFrame', 'loopTime', 'loopBlendOrientation', 'loopBlendPositionXZ'] as const;

type ClipSettings = Record<string, unknown> & { name: string; takeName: string; events?: { functionName: string }[] };

interface Meta {
  readonly ModelImporter?: { animations?: { clipAnimations?: ClipSettings[] }; userData?: string };
}

/** Unity has no types but those of its fields, so every value is read as text, and none is quoted for looking like another. */
function printed(meta: object): string {
  const asText = (_: unknown, value: unknown): unknown => (typeof value === 'number' ? String(value) : value);
  return stringify(meta, asText, {
    schema: 'failsafe',
    lineWidth: 0,
    indentSeq: false,
    blockQuote: false,
    aliasDuplicateObjects: false,
    doubleQuotedAsJSON: true,
  })
    .replaceAll(/^( *(?:- )?\w+:)\n +(fileID: -?\d+)\n +(guid: \w+)\n +(type: \d+)$/gm, '$1 {$2, $3, $4}')
    .replaceAll(/^( *(?:- )?\w+:)\n +((?:instanceID|fileID): -?\d+)$(?!\n +guid)/gm, '$1 {$2}');
}

function clipSettings(
  { name, loops, lastFrame, travels, turns, events }: EngineClip,
  { frameRate, rootMotion }: MetaSource,
): ClipSettings {
  return {
    serializedVersion: 16,
    name,
    takeName: name,
    firstFrame: 0,
    lastFrame,
    loopTime: Number(loops),
    loopBlend: 0,
    // These three are "Bake Into Pose". What is not baked moves the character.
    loopBlendOrientation: Number(!(rootMotion && turns)),
    loopBlendPositionY: 1,
    loopBlendPositionXZ: Number(!(rootMotion && travels)),
    keepOriginalOrientation: 1,
    keepOriginalPositionY: 1,
    keepOriginalPositionXZ: 1,
    events: events.map((event) => ({
      time: rounded((event.time * frameRate) / lastFrame, 6),
      functionName: EVENT_METHOD,
      data: event.name,
      objectReferenceParameter: NOTHING,
      floatParameter: event.payload,
      intParameter: 0,
      messageOptions: NEEDS_NO_RECEIVER,
    })),
    maskType: NO_MASK,
    maskSource: NOTHING,
  };
}

export interface MetaSource {
  /** 32 hexadecimal digits. */
  readonly guid: string;
  readonly clips: readonly EngineClip[];
  readonly frameRate: number;
  readonly rootMotion: boolean;
  readonly root: string;
  /** Bones' names by `HumanBodyBones`, or null for a Generic rig. */
  readonly humanoid: ReadonlyMap<string, string> | null;
}

/** By take: what an export wrote in the `FOLLOWED` fields. */
type Written = Record<string, string[] | undefined>;

function writtenOf(clips: readonly ClipSettings[]): Written {
  return Object.fromEntries(clips.map((clip) => [clip.takeName, FOLLOWED.map((field) => String(clip[field]))]));
}

export function fbxMeta(source: MetaSource): string {
  const { guid, humanoid, root } = source;
  const clips = source.clips.map((clip) => clipSettings(clip, source));
  const human = [...(humanoid ?? [])].map(([slot, boneName]) => ({
    boneName,
    // In a description, a finger's name is in words.
    humanName: slot.replace(/(Thumb|Index|Middle|Ring|Little)/, ' $1 '),
    limit: { modified: 0 },
  }));
  return printed({
    fileFormatVersion: 2,
    guid,
    ModelImporter: {
      serializedVersion: 19301,
      animations: { animationCompression: 0, clipAnimations: clips },
      meshes: { globalScale: 1, useFileScale: 1, importBlendShapes: 1, preserveHierarchy: 1 },
      importAnimation: 1,
      humanDescription: { serializedVersion: 3, human, skeleton: [], rootMotionBoneName: humanoid ? '' : root },
      autoGenerateAvatarMappingIfUnspecified: 1,
      animationType: humanoid ? ANIMATION_TYPES.humanoid : ANIMATION_TYPES.generic,
      avatarSetup: 1,
      userData: JSON.stringify({ manikin: writtenOf(clips) }),
    },
  });
}

function readMeta(text: string, fileName: string): Meta {
  try {
    return Object(parse(text, { schema: 'failsafe', uniqueKeys: false }));
  } catch (error) {
    throw new InputError(
      `${fileName} cannot be read, so its settings could not be kept: ${messageOf(error).split('\n')[0]}`,
    );
  }
}

/** Earlier settings with a new export's clips. The GUID, and all that the user has changed or added, stay. */
export function mergeMeta(earlier: string, fresh: string, fileName: string): string {
  const [old, { ModelImporter: next }] = [readMeta(earlier, fileName), readMeta(fresh, fileName)];
  if (!old.ModelImporter)
    throw new InputError(`${fileName} is not a model's import settings. Move it away, and export again.`);
  const { animations = {}, userData = '' } = old.ModelImporter;
  const isOurs = userData.startsWith('{"manikin":');
  const written: Written = isOurs ? JSON.parse(userData).manikin : {};
  const [before, wanted] = [animations.clipAnimations || [], next?.animations?.clipAnimations ?? []];
  const isOwnEvent = ({ functionName }: { functionName: string }): boolean => functionName === EVENT_METHOD;
  const kept = before.flatMap((clip) => {
    const update = wanted.find(({ takeName }) => takeName === clip.takeName);
    if (!update) return [];
    const followed = FOLLOWED.filter((field, at) => clip[field] === written[clip.takeName]?.[at]);
    const isWhole = clip.firstFrame === '0' && (followed.includes('lastFrame') || clip.lastFrame === update.lastFrame);
    const events = isWhole
      ? [...(update.events ?? []), ...(clip.events || []).filter((event) => !isOwnEvent(event))]
      : clip.events;
    return [{ ...clip, ...Object.fromEntries(followed.map((field) => [field, update[field]])), events }];
  });
  const added = wanted.filter(({ takeName }) => !before.some((clip) => clip.takeName === takeName));
  const importer = {
    ...old.ModelImporter,
    animations: { ...animations, clipAnimations: [...kept, ...added] },
    userData: isOurs || userData === '' ? next?.userData : userData,
  };
  return printed({ ...old, ModelImporter: importer });
}

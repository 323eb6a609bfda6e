import type { Transform } from '../../base/math/matrix.ts';
import { length } from '../../base/math/vector.ts';
import { createNamer } from '../../base/text.ts';
import { placementAt } from '../../evaluate/path.ts';
import type { ExportSettings } from '../../model/project/exportSettings.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import type { DriverGraph } from '../../runtime/controller/graph.ts';
import { namedMarks } from '../export/marks.ts';
import type { ExportedFile } from '../export/report.ts';
import { gridTimes } from '../gltf/gridKeys.ts';
import type { FigureAsset } from '../gltf/write.ts';

/** What an engine's files are made from. */
export interface EngineSource {
  /** Starts every file's name, and is safe there. */
  readonly stem: string;
  readonly rig: Rig;
  /** As a driver plays them. They last whole frames, and are the asset's first animations. */
  readonly sequences: readonly Sequence[];
  readonly graph: DriverGraph;
  readonly figure: FigureAsset;
  readonly settings: ExportSettings;
  readonly frameRate: number;
}

export interface EngineFiles {
  /** The first holds the clips. */
  readonly files: readonly ExportedFile[];
  readonly notes: readonly string[];
}

export interface EngineClip {
  /** As the engine knows it. */
  readonly name: string;
  readonly loops: boolean;
  readonly lastFrame: number;
  readonly travels: boolean;
  readonly turns: boolean;
  readonly events: readonly { readonly name: string; readonly time: number; readonly payload: number }[];
}

/** In metres or radians: a path that strays less is still. */
const STILL = 1e-4;

/** Gives the animations names that an engine accepts, and that differ in more than letter case. */
export function nameClips(
  { sequences, figure, frameRate }: EngineSource,
  accepted: (name: string, isLoop: boolean) => string,
): EngineClip[] {
  const freshName = createNamer([], '_');
  const { animations } = figure.asset.json;
  animations.length = sequences.length;
  return sequences.map((sequence, index) => {
    const wanted = accepted(sequence.name, loops(sequence));
    const name = wanted + freshName(wanted.toLowerCase()).slice(wanted.toLowerCase().length);
    animations[index].name = name;
    const times = gridTimes(sequence, frameRate);
    const places = times.map((time) => placementAt(sequence, time));
    return {
      name,
      loops: loops(sequence),
      lastFrame: times.length - 1,
      travels: places.some(({ x, z }) => length([x, 0, z]) > STILL),
      turns: places.some(({ heading }) => Math.abs(heading) > STILL),
      events: namedMarks(sequence).events.map((event) => ({
        name: event.name,
        time: event.time,
        payload: event.payload,
      })),
    };
  });
}

/** Stands a model on the floor, in metres and facing +Z. Other figures are written so already. */
export function standing({ look, stage }: Rig): Transform | undefined {
  const { offset, rotation, metresPerUnit: size } = stage;
  return look.kind === 'model' ? { translation: offset, rotation, scale: [size, size, size] } : undefined;
}

export function textFile(name: string, text: string, onRepeat?: ExportedFile['onRepeat']): ExportedFile {
  return { name, bytes: new TextEncoder().encode(text), ...(onRepeat && { onRepeat }) };
}

export function jsonFile(name: string, data: object): ExportedFile {
  return textFile(name, `${JSON.stringify(data, null, 2)}\n`);
}

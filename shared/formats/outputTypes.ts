import type { ExportFormat } from '../model/project/exportSettings.ts';

// The one table of the kinds of file that are written. The command line's options and messages and the editor's export
// dialog all read it. The kinds that open are in `fileTypes.ts`.

export const GRAPH_EXTENSION = '.graph.json';

export type OutputFormat = 'rot' | 'manikin' | 'vrm' | ExportFormat;

export interface OutputType {
  /** On a button. */
  readonly label: string;
  /** In a sentence. */
  readonly noun: string;
  readonly purpose: string;
  readonly extension: string;
  /** What one file holds. */
  readonly holds: 'project' | 'character' | 'sequence';
  /** A document is saved and may be an only copy. An export is made from one, and can be made again. */
  readonly kind: 'document' | 'export';
  /** Whether it is sampled at a rate. */
  readonly hasRate: boolean;
}

export const OUTPUT_TYPES: Readonly<Record<OutputFormat, OutputType>> = {
  rot: {
    label: '.ROT',
    noun: '.ROT',
    purpose: 'One sequence of the classic figure, for MANEDIT.',
    extension: '.ROT',
    holds: 'sequence',
    kind: 'document',
    hasRate: false,
  },
  manikin: {
    label: 'Project',
    noun: 'a project',
    purpose: 'Everything, to edit later.',
    extension: '.manikin',
    holds: 'project',
    kind: 'document',
    hasRate: false,
  },
  glb: {
    label: 'GLB',
    noun: 'GLB',
    purpose: 'The skinned figure with every sequence, for Godot, Unity, three.js and Blender.',
    extension: '.glb',
    holds: 'character',
    kind: 'export',
    hasRate: false,
  },
  vrm: {
    label: 'VRM',
    noun: 'VRM',
    purpose: 'The GLB of a character that came from a VRM, under that extension.',
    extension: '.vrm',
    holds: 'character',
    kind: 'export',
    hasRate: false,
  },
  clip: {
    label: 'Built clips',
    noun: 'built clips',
    purpose: "A skeleton, a clip for each sequence and the graph, for Manikin's runtime.",
    extension: '.clip',
    holds: 'sequence',
    kind: 'export',
    hasRate: true,
  },
  bvh: {
    label: 'BVH',
    noun: 'BVH',
    purpose: 'A file for each sequence, with no mesh, for motion-capture tools.',
    extension: '.bvh',
    holds: 'sequence',
    kind: 'export',
    hasRate: true,
  },
};

/** Those whose files stand alone. A clip is of no use without its skeleton. */
export const STANDALONE_FORMATS = (Object.keys(OUTPUT_TYPES) as OutputFormat[]).filter((format) => format !== 'clip');

/** From an extension in any letter case, with or without its dot. */
export function standaloneFormatOf(extension: string): OutputFormat | undefined {
  return STANDALONE_FORMATS.find((format) => format === extension.replace(/^\./, '').toLowerCase());
}

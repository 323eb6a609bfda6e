import { type ExportFormat, isEngine } from '../model/project/exportSettings.ts';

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

function forEngine(label: string, purpose: string): OutputType {
  return {
    label,
    noun: `files for ${label}`,
    purpose,
    extension: '',
    holds: 'character',
    kind: 'export',
    hasRate: false,
  };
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
    purpose: 'The skinned figure with every sequence, with keys wherever they are needed.',
    extension: '.glb',
    holds: 'character',
    kind: 'export',
    hasRate: false,
  },
  fbx: {
    label: 'FBX',
    noun: 'FBX',
    purpose: 'The skinned figure with a take for each sequence, and a key on every frame.',
    extension: '.fbx',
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
  godot: forEngine('Godot', 'A Godot 4 scene with the model, an AnimationTree and a steering script.'),
  unity: forEngine('Unity', 'An FBX with its import settings, and a script that builds its Animator Controller.'),
  unreal: forEngine(
    'Unreal',
    'An FBX for Unreal 5, and a Python script that imports it with root motion and notifies.',
  ),
  blender: forEngine('Blender', 'A GLB whose keys lie on frames.'),
  three: forEngine('three.js', 'The model, built clips and the graph, and a page on which you steer the character.'),
};

/** Those whose files stand alone. A clip is of no use without its skeleton. */
export const STANDALONE_FORMATS = (Object.keys(OUTPUT_TYPES) as OutputFormat[]).filter(
  (format) => format !== 'clip' && !isEngine(format),
);

/** From an extension in any letter case, with or without its dot. */
export function standaloneFormatOf(extension: string): OutputFormat | undefined {
  return STANDALONE_FORMATS.find((format) => format === extension.replace(/^\./, '').toLowerCase());
}

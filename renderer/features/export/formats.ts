import type { ExportFormat } from '@manikin/shared/model/project/exportSettings';

interface FormatText {
  readonly label: string;
  /** In a sentence. */
  readonly noun: string;
  readonly purpose: string;
}

export const FORMATS: Readonly<Record<ExportFormat, FormatText>> = {
  glb: {
    label: 'GLB',
    noun: 'GLB',
    purpose: 'The skinned figure with every sequence, for Godot, Unity, three.js and Blender.',
  },
  clip: {
    label: 'Built clips',
    noun: 'built clips',
    purpose: "A skeleton, a clip for each sequence and the graph, for Manikin's runtime.",
  },
  bvh: { label: 'BVH', noun: 'BVH', purpose: 'A file for each sequence, with no mesh, for motion-capture tools.' },
};

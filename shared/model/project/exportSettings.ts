export const FILE_FORMATS = ['glb', 'fbx', 'clip', 'bvh'] as const;
/** Each gets a folder of its own kinds of file. */
export const ENGINES = ['godot', 'unity', 'unreal', 'blender', 'three'] as const;
export const EXPORT_FORMATS = [...FILE_FORMATS, ...ENGINES] as const;
export type Engine = (typeof ENGINES)[number];
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export function isEngine(format: string): format is Engine {
  return ENGINES.some((engine) => engine === format);
}

export interface ExportSettings {
  readonly format: ExportFormat;
  /** Sequence ids, or null for all. An id whose sequence is gone stays, so that undo brings the choice back with it. */
  readonly sequences: readonly string[] | null;
  /** Samples a second in a clip or a BVH file, or null to choose for each sequence. */
  readonly rate: number | null;
  /** For clips. */
  readonly compress: boolean;
  /** Puts all travel and turning on the root. A clip keeps it apart from the pose. */
  readonly rootMotion: boolean;
  /** Removes all travel and turning. Not with `rootMotion`. With neither, the body's keys are written as they are. */
  readonly inPlace: boolean;
  /** What additive clips are differences from. */
  readonly additive: 'none' | 'rest' | 'first';
  /** Leaves props out of a file that holds the figure. */
  readonly withoutProps?: boolean;
  /** What the editor calls the files that hold several sequences. Without it, they are named after the project. */
  readonly baseName?: string;
}

export const DEFAULT_EXPORT_SETTINGS: ExportSettings = {
  format: 'glb',
  sequences: null,
  rate: null,
  compress: false,
  rootMotion: false,
  inPlace: false,
  additive: 'none',
};

/** In samples a second. */
export const RATE_RANGE = { min: 1, max: 2000 } as const;

/** Those of the last export in this format, or the defaults. */
export function settingsFor(exports: readonly ExportSettings[], format: ExportFormat): ExportSettings {
  return (
    exports.find((settings) => settings.format === format) ?? {
      ...DEFAULT_EXPORT_SETTINGS,
      format,
      rootMotion: isEngine(format),
    }
  );
}

/** In their own order. */
export function chosenSequences<Item extends { readonly id: string }>(
  all: readonly Item[],
  { sequences }: ExportSettings,
): Item[] {
  const ids = new Set(sequences);
  return all.filter(({ id }) => sequences === null || ids.has(id));
}

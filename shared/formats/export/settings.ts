export interface ExportSettings {
  readonly format: 'glb' | 'bvh' | 'clip';
  /** Sequence ids, or null for all. */
  readonly sequences: readonly string[] | null;
  /** Samples a second, or null to choose for each sequence. */
  readonly rate: number | null;
  readonly compress: boolean;
  readonly rootMotion: boolean;
  /** What additive clips are differences from. */
  readonly additive: 'none' | 'rest' | 'first';
}

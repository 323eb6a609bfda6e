import type { Feature } from '../editor/features.ts';

export const ALL_FEATURES: readonly Feature[] = Object.values(
  import.meta.glob<Feature>('../features/*/feature.{ts,tsx}', { eager: true, import: 'feature' }),
);

import { rememberedStore } from '../../editor/createStore.ts';

export interface CaptureOptions {
  readonly format: 'gif' | 'png';
  readonly view: 'viewport' | 'home' | 'front' | 'side' | 'top';
  /** The side of one square picture, in px. */
  readonly size: number;
  readonly background: 'dark' | 'light' | 'none';
  readonly floor: boolean;
  /** A GIF's pictures a second. */
  readonly rate: number;
  /** Of a sprite sheet. */
  readonly columns: number;
}

export const useCaptureOptions = rememberedStore<CaptureOptions>('capture', {
  format: 'gif',
  view: 'home',
  size: 320,
  background: 'dark',
  floor: true,
  rate: 25,
  columns: 8,
});

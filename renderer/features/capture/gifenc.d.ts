// The part of gifenc that is used here. The package has no types of its own.
declare module 'gifenc' {
  export type Palette = number[][];

  interface FrameOptions {
    palette?: Palette;
    /** In ms. */
    delay?: number;
    transparent?: boolean;
    transparentIndex?: number;
  }

  interface Encoder {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  }

  export function GIFEncoder(): Encoder;
  export function quantize(rgba: Uint8ClampedArray, maxColours: number): Palette;
  export function nearestColorIndex(palette: Palette, colour: readonly number[]): number;
}

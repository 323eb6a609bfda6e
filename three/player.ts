// What an exported page imports as both `three` and `manikin/three`.

export * from 'three';
export * from './index.ts';

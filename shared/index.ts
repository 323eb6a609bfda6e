// `manikin/core`. Whatever is exported here is kept for good, so export little.

export * from './clip/index.ts';
export * from './controller/index.ts';
export { InputError } from './errors.ts';
export { evaluateRot, type RotSample } from './legacy/evaluate.ts';
export { readRot } from './legacy/read.ts';
export type { RotDialect, RotFile } from './legacy/rotFile.ts';
export { type WriteRotOptions, writeRot } from './legacy/write.ts';

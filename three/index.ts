// `manikin/three`. Whatever is exported here is kept for good, so export little.

export { type BuiltFiles, Character } from './character.ts';
export { Crowd } from './crowd.ts';
export { type LoadOptions, loadCharacter } from './loadCharacter.ts';

// What other features may use of this one.
export { isBehind } from './bindings.ts';
export { addOpened, withoutSamples } from './documentOpeners.ts';
export { openByDialog, openEntries } from './open.ts';
export { type Opener, registerOpener } from './openers.ts';
export { confirmLeaving } from './save.ts';
export { bindings, inTurn, isUnsaved, markAsSamples, rotFileOf, useFiles } from './state.ts';

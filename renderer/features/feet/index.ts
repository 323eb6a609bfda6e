// What other features may use of this one.
export { askToMeasure, measuredSequence, waitsToBeAsked } from './measured.ts';
export { millimetres } from './state.ts';

// What other features may use of this one.
export { askToMeasure, measuredSequence, waitsToBeAsked } from './measured.ts';
export { solveGait } from './solver.ts';
export { millimetres } from './state.ts';

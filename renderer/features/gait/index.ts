// What other features may use of this one.
export { makeInBackground } from './making.ts';

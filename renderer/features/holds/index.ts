// What other features may use of this one.
export { poleHandles } from './poleHandles.ts';
export { dragHeldJoint } from './targetDrags.ts';

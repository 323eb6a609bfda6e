// What `manikin/core` exports of the controller.

export { type GraphFile, readGraph } from '../graph/file.ts';
export { Controller } from './controller.ts';
export { Driver, type DriverStatus } from './driver.ts';
export type { DriverGraph } from './graph.ts';
export { GraphClips } from './graphClips.ts';
export { poseNodes } from './nodes.ts';
export type { ControllerTable } from './table.ts';

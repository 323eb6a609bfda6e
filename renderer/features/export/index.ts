// What other features may use of this one.
export { pickFileFor } from './destination.ts';
export { exportInWorker } from './exportInWorker.ts';

// What other features may use of this one.
export { poseChannels } from './state.ts';

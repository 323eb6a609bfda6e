// What other features may use of this one.
export { poseChannels, usePosing } from './state.ts';

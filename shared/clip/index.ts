// The builder and the runtime, as `manikin/core` offers them. docs/runtime.md is their guide.

export { type BuildClipOptions, buildClip } from './build/buildClip.ts';
export { type BuiltSkeleton, buildSkeleton } from './build/buildSkeleton.ts';
export type { CompressOptions } from './build/errorBudget.ts';
export { type MeasureReport, measureClip, type WorstCase } from './build/measureClip.ts';
export { BuildError, type BuildReason } from './build/refusal.ts';
export type {
  BoneSource,
  BoneTrackSource,
  ClipSource,
  DiscreteTrackSource,
  EventSource,
  FloatTrackSource,
  Keys,
  MarkerSource,
  RootMotionSource,
} from './build/source.ts';
export { addLayers, poseDifference } from './runtime/additive.ts';
export { blendPoses, buildMask, type Layer, type MaskEntry } from './runtime/blend.ts';
export type { Clip, Cursor } from './runtime/clip.ts';
export { BuiltFileError } from './runtime/container.ts';
export { decomposeMatrix } from './runtime/decompose.ts';
export type { ClipEvent, ClipMarker } from './runtime/events.ts';
export { blendMotion, composeMotion, createMotion, type Motion, type MotionLayer } from './runtime/motion.ts';
export { openClip } from './runtime/openClip.ts';
export { Pose } from './runtime/pose.ts';
export { type BoneRef, openSkeleton, type Skeleton } from './runtime/skeleton.ts';

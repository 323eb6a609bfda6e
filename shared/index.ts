// `manikin/core`. Whatever is exported here is kept for good, so export little.

export { InputError } from './base/errors.ts';
export { type BuildClipOptions, buildClip } from './builder/buildClip.ts';
export { type BuiltSkeleton, buildSkeleton } from './builder/buildSkeleton.ts';
export type { CompressOptions } from './builder/errorBudget.ts';
export { type MeasureReport, measureClip, type WorstCase } from './builder/measureClip.ts';
export { BuildError, type BuildReason } from './builder/refusal.ts';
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
} from './builder/source.ts';
export { evaluateRot, type RotSample } from './evaluate/manedit/evaluate.ts';
export type { RotDialect, RotFile } from './evaluate/manedit/rotFile.ts';
export { readRot } from './formats/rot/read.ts';
export { type WriteRotOptions, writeRot } from './formats/rot/write.ts';
export { addLayers, poseDifference } from './runtime/clip/additive.ts';
export { blendPoses, buildMask, type Layer, type MaskEntry } from './runtime/clip/blend.ts';
export type { Clip, Cursor } from './runtime/clip/clip.ts';
export { BuiltFileError } from './runtime/clip/container.ts';
export { decomposeMatrix } from './runtime/clip/decompose.ts';
export type { ClipEvent, ClipMarker } from './runtime/clip/events.ts';
export { blendMotion, composeMotion, createMotion, type Motion, type MotionLayer } from './runtime/clip/motion.ts';
export { openClip } from './runtime/clip/openClip.ts';
export { Pose } from './runtime/clip/pose.ts';
export { type BoneRef, openSkeleton, type Skeleton } from './runtime/clip/skeleton.ts';
export { Controller } from './runtime/controller/controller.ts';
export { Crowd, type CrowdSkin } from './runtime/controller/crowd.ts';
export { Driver } from './runtime/controller/driver.ts';
export type { DriverGraph } from './runtime/controller/graph.ts';
export { GraphClips } from './runtime/controller/graphClips.ts';
export { poseNodes } from './runtime/controller/nodes.ts';
export type { DriverStatus } from './runtime/controller/playhead.ts';
export { type GraphFile, readGraph } from './runtime/controller/readGraph.ts';
export type { ControllerTable } from './runtime/controller/table.ts';

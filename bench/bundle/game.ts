// All that a game needs to play clips and a graph.

export { Driver, GraphClips, openClip, openSkeleton, Pose, readGraph } from '@manikin/shared/index';

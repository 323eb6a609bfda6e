import { pointInside } from '../../base/math/matrix.ts';
import { IDENTITY } from '../../base/math/quaternion.ts';
import { rounded } from '../../base/math/scalar.ts';
import { FORWARD, LEFT, ONE, scale, subtract, type Vec3, vectorOf, ZERO } from '../../base/math/vector.ts';
import { parentSpace, poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Project } from '../../model/project/project.ts';
import { hasPlainPath } from '../../model/sequence/path.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { compileGraph } from '../../runtime/controller/graph.ts';
import { GRAPH_FORMAT, GRAPH_VERSION, type TravelBone } from '../../runtime/controller/readGraph.ts';
import { driverGraph } from '../../tools/transitions/driverGraph.ts';
import { graphFigure } from '../../tools/transitions/graphFigure.ts';
import { withMovementsKept } from '../../tools/transitions/keepMovements.ts';
import { namedMarks } from '../export/marks.ts';
import { travelBone } from '../export/rootMotion.ts';
import { exportSpace } from '../export/space.ts';

const UNCHANGED = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export interface GraphFileNames {
  readonly skeleton: string;
  /** One for each sequence. */
  readonly clips?: readonly string[];
  /** For each sequence, the bone that takes its path, where that is a root which the export adds. */
  readonly roots?: readonly string[];
}

/** The bone that carries the path in an export with root motion, and the floor as that bone's parent sees it. */
function travelOf(sequence: Sequence, root: string | undefined): TravelBone | null {
  if (hasPlainPath(sequence) && sequence.speed === 0) return null;
  const { rig } = sequence;
  const bone = travelBone(sequence);
  const space = parentSpace(rig, bone, poseMatrices(rig, sampleFrame(sequence, 0)));
  const [origin, left, forward] = [ZERO, LEFT, FORWARD].map((point) => {
    const local = { translation: pointInside(...space, point), rotation: IDENTITY, scale: ONE };
    return exportSpace(rig).convert(bone, local).translation;
  });
  const tidied = (vector: Vec3): Vec3 => vectorOf((axis) => rounded(vector[axis], 9));
  return {
    bone: root ?? rig.bones[bone].name,
    velocity: tidied(scale(subtract(forward, origin), sequence.speed / 1000)),
    origin: tidied(origin),
    left: tidied(subtract(left, origin)),
    forward: tidied(subtract(forward, origin)),
  };
}

/** Indented, but with each list of numbers on one line. A string holds no line break, so none is touched. */
function printed(file: object): string {
  const onOneLine = (_: string, numbers: string): string => `[${numbers.trim().replaceAll(/\s+/g, ' ')}]`;
  return `${JSON.stringify(file, null, 2).replaceAll(/\[(\n[\s\d.,e+-]+)\]/g, onOneLine)}\n`;
}

/**
 * The graph file for sequences of one rig, with the paths that go with their exported poses. Transitions to sequences
 * that are not among them are left out.
 */
export function writeGraph(project: Project, sequences: readonly Sequence[], names: GraphFileNames): Uint8Array {
  const graph = driverGraph(withMovementsKept(project, sequences), sequences);
  // What could not be read back is not written.
  compileGraph(graph);
  const { sequences: _, ...rest } = graph;
  const { rig } = sequences[0];
  const figure = graphFigure(rig, (bone) => rig.bones[bone].name);
  const file = {
    format: GRAPH_FORMAT,
    version: GRAPH_VERSION,
    skeleton: names.skeleton,
    sequences: graph.sequences.map(({ name, ...fields }, index) => ({
      name,
      clip: names.clips?.[index] ?? null,
      ...fields,
      events: namedMarks(sequences[index]).events.map(({ name: event, time, payload }) => ({
        name: event,
        time,
        payload,
      })),
      travel: travelOf(sequences[index], names.roots?.[index]),
    })),
    ...rest,
    // Only a model keeps its own axes and units in an export.
    figure: figure && (rig.look.kind === 'model' ? figure : { ...figure, stage: UNCHANGED }),
  };
  return new TextEncoder().encode(printed(file));
}

import { rounded } from '../../base/math/scalar.ts';
import { scale, subtract } from '../../base/math/vector.ts';
import type { Project } from '../../model/project/project.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { compileGraph } from '../../runtime/controller/graph.ts';
import { type FileSequence, GRAPH_FORMAT, GRAPH_VERSION } from '../../runtime/controller/readGraph.ts';
import { driverGraph } from '../../tools/transitions/driverGraph.ts';
import { travelBone } from '../export/rootMotion.ts';
import { sourceMotion } from '../export/sourceMotion.ts';

export interface GraphFileNames {
  readonly skeleton: string;
  /** One for each sequence. */
  readonly clips?: readonly string[];
}

function travelOf(sequence: Sequence): FileSequence['travel'] {
  if (sequence.speed === 0 || sequence.duration === 0) return null;
  const bone = travelBone(sequence);
  const [inPlace, travelling] = [false, true].map(
    (withTravel) => sourceMotion(sequence, withTravel).local(bone, sequence.duration).translation,
  );
  const [x, y, z] = scale(subtract(travelling, inPlace), 1000 / sequence.duration).map((value) => rounded(value, 9));
  return { bone: sequence.rig.bones[bone].name, velocity: [x, y, z] };
}

/** The graph file for sequences of one rig. Transitions to sequences that are not among them are left out. */
export function writeGraph(project: Project, sequences: readonly Sequence[], names: GraphFileNames): Uint8Array {
  const graph = driverGraph(project, sequences);
  // What could not be read back is not written.
  compileGraph(graph);
  const file = {
    format: GRAPH_FORMAT,
    version: GRAPH_VERSION,
    skeleton: names.skeleton,
    sequences: graph.sequences.map(({ name, ...rest }, index) => ({
      name,
      clip: names.clips?.[index] ?? null,
      ...rest,
      travel: travelOf(sequences[index]),
    })),
    transitions: graph.transitions,
  };
  return new TextEncoder().encode(`${JSON.stringify(file, null, 2)}\n`);
}

import { type Accessor, type Animation, Document, Logger, type Node, WebIO } from '@gltf-transform/core';
import { clamp } from '../../base/math/scalar.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { usesWeapon } from '../../model/rig/weapon.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { ALLOWED_ERROR, errorMeter, evenSpans, worstError } from '../export/accuracy.ts';
import type { SequenceResult } from '../export/report.ts';
import { skinPatches } from '../export/skinShape.ts';
import { sourceMotion } from '../export/sourceMotion.ts';
import { adaptiveKeys, type KeyedTrack, keyPlayer } from './adaptiveKeys.ts';
import { writeModel } from './modelDocument.ts';
import { animationExtras } from './writeExtras.ts';
import { createAccessor, createBoneNodes, createSkinnedScene } from './writeNodes.ts';

function createAnimation(document: Document, nodes: readonly Node[], tracks: readonly KeyedTrack[]): Animation {
  const animation = document.createAnimation();
  const inputs = new Map<string, Accessor>();
  for (const { bone, path, step, times, values } of tracks) {
    const signature = times.join();
    const input = inputs.get(signature) ?? createAccessor(document, 'SCALAR', new Float32Array(times));
    inputs.set(signature, input);
    const sampler = document
      .createAnimationSampler()
      .setInterpolation(step ? 'STEP' : 'LINEAR')
      .setInput(input)
      .setOutput(createAccessor(document, path === 'rotation' ? 'VEC4' : 'VEC3', new Float32Array(values.flat())));
    const channel = document.createAnimationChannel().setTargetNode(nodes[bone]).setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
  }
  return animation;
}

function keyBytes(animation: Animation): number {
  const accessors = new Set(animation.listSamplers().flatMap((sampler) => [sampler.getInput(), sampler.getOutput()]));
  return [...accessors].reduce((sum, accessor) => sum + (accessor?.getByteLength() ?? 0), 0);
}

/** One rig's figure or the user's own model, with each sequence as an animation. `onProgress` counts sequences, with their fractions. */
export async function writeGlb(
  rig: Rig,
  sequences: readonly Sequence[],
  rootMotion: boolean,
  onProgress: (done: number) => void,
): Promise<{ bytes: Uint8Array; results: SequenceResult[] }> {
  const document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  document.createBuffer();
  document.getRoot().getAsset().generator = 'Manikin';
  const nodes = createBoneNodes(document, rig);
  const clips = sequences.map((sequence, index) => {
    const motion = sourceMotion(sequence, rootMotion);
    const tracks = adaptiveKeys(motion, (fraction) => onProgress(index + fraction));
    const animation = createAnimation(document, nodes, tracks)
      .setName(sequence.name)
      .setExtras({ ...animationExtras(sequence, rootMotion) });
    const spans = evenSpans(sequence.duration, clamp(8 * sequence.frameCount, 64, 512));
    const error = worstError(errorMeter(motion, keyPlayer(motion, tracks)), spans);
    const notes = error > ALLOWED_ERROR ? [`It moves too fast for keys to follow within ${ALLOWED_ERROR} mm.`] : [];
    return { sequence, animation, result: { size: keyBytes(animation), rate: null, worstError: error, notes } };
  });
  const results = clips.map(({ result }) => result);
  if (rig.look.kind === 'model') return { bytes: writeModel(rig.look.model, nodes, clips), results };
  createSkinnedScene(document, rig, nodes, skinPatches(rig, sequences.some(usesWeapon)));
  return { bytes: await new WebIO().writeBinary(document), results };
}

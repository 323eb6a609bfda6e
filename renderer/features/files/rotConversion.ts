import { plural } from '@manikin/shared/base/text';
import { isRotRig, rotFromSequence, rotLosses } from '@manikin/shared/evaluate/manedit/fromSequence';
import type { RotFile } from '@manikin/shared/evaluate/manedit/rotFile';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { hasPlainPath } from '@manikin/shared/model/sequence/path';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { isPlain } from '@manikin/shared/model/sequence/sequence';
import { bakeForRot } from '@manikin/shared/tools/bake/bakeForRot';
import { loadCodec } from './state.ts';

export interface RotConversion {
  readonly rot: RotFile;
  /** What the file will not hold, a sentence each. */
  readonly losses: readonly string[];
}

async function onRotRig(sequence: Sequence): Promise<RotConversion> {
  if (!isPlain(sequence)) {
    const baked = bakeForRot(sequence);
    const { rot, losses } = await onRotRig(baked);
    return {
      rot,
      losses: [`Its layers and holds will be baked to keys, on ${plural(baked.frameCount, 'frame')}.`, ...losses],
    };
  }
  if (hasPlainPath(sequence)) return { rot: rotFromSequence(sequence), losses: rotLosses(sequence) };
  const fitted = (await import('@manikin/shared/formats/rot/travel')).withRotTravel(sequence);
  const losses = fitted.losses.length > 0 ? fitted.losses : ['Its path becomes one forward speed.'];
  return { rot: rotFromSequence(fitted.sequence), losses: [...losses, ...rotLosses(fitted.sequence)] };
}

/** A sequence on another rig is retargeted to the classic figure, and each limb's error is among the losses. */
export async function convertToRot(sequence: Sequence): Promise<RotConversion> {
  if (isRotRig(sequence.rig)) return onRotRig(sequence);
  const { retarget, retargetErrors } = await loadCodec();
  const classic = retarget(sequence, CLASSIC_RIG);
  const errors = retargetErrors(sequence, classic).map(({ limb, degrees, millimetres, isLeftOut }) =>
    isLeftOut
      ? `${limb}: left out.`
      : `${limb}: off by up to ${degrees.toFixed(1)}° and ${Math.round(millimetres)} mm.`,
  );
  const { rot, losses } = await onRotRig(classic);
  return { rot, losses: ['The motion will be retargeted to the classic figure.', ...errors, ...losses] };
}

import { isRotRig, rotFromSequence, rotLosses } from '@manikin/shared/evaluate/manedit/fromSequence';
import type { RotFile } from '@manikin/shared/evaluate/manedit/rotFile';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { loadCodec } from './state.ts';

export interface RotConversion {
  readonly rot: RotFile;
  /** What the file will not hold, a sentence each. */
  readonly losses: readonly string[];
}

/** A sequence on another rig is retargeted to the classic figure, and each limb's error is among the losses. */
export async function convertToRot(sequence: Sequence): Promise<RotConversion> {
  if (isRotRig(sequence.rig)) return { rot: rotFromSequence(sequence), losses: rotLosses(sequence) };
  const { retarget, retargetErrors } = await loadCodec();
  const classic = retarget(sequence, CLASSIC_RIG);
  const errors = retargetErrors(sequence, classic).map(
    ({ limb, degrees, millimetres }) =>
      `${limb}: off by up to ${degrees.toFixed(1)}° and ${Math.round(millimetres)} mm.`,
  );
  return {
    rot: rotFromSequence(classic),
    losses: ['The motion will be retargeted to the classic figure.', ...errors, ...rotLosses(classic)],
  };
}

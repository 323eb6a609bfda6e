import { addProp, usualCarrier } from '@manikin/shared/edit/props';
import { PROP_EXTENSIONS, readPropModel } from '@manikin/shared/formats/props/readModel';
import { shapeModel } from '@manikin/shared/formats/props/shapes';
import { limbOf } from '@manikin/shared/model/rig/structure';
import type { PropModel, ShapeName } from '@manikin/shared/model/sequence/prop';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { selectProp } from '../../editor/selectedProp.ts';
import { activeSequence, editActive, selectedBone } from '../../editor/selection.ts';

/** To the selected arm's hand, or else the right one. Any other bone is seldom selected for this. */
function attach(model: PropModel): void {
  const sequence = activeSequence();
  if (!sequence) return;
  const limb = selectedBone() >= 0 ? limbOf(sequence.rig, selectedBone()) : undefined;
  const bone = limb?.kind === 'arm' ? limb.end : usualCarrier(sequence.rig);
  if (editActive(`Attach ${model.name}`, (each) => addProp(each, model, bone))) selectProp(sequence.props.length);
}

export function attachShape(name: ShapeName): void {
  attach(shapeModel(name));
}

export async function attachFile(): Promise<void> {
  const picked = await host.pickFiles('Attach a model', [{ name: 'Models', extensions: PROP_EXTENSIONS }]);
  for (const file of picked) {
    const { bytes } = await host.read(file.handle);
    const readSibling = (path: string): Promise<Uint8Array | null> => host.readSibling(file.handle, path);
    const { model, warnings } = await readPropModel(bytes, file.name, { readSibling });
    attach(model);
    for (const warning of warnings) notify(warning, 'warning');
  }
}

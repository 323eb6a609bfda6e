import { changeLayer } from '@manikin/shared/edit/layers';
import { fleetingStore } from '../../editor/createStore.ts';
import { editActive } from '../../editor/selection.ts';

/** The layer whose name is being typed on the timeline. */
export const useRenaming = fleetingStore<{ layer: number | null }>({ layer: null });

export function toggleLayer(layer: number, field: 'muted' | 'solo'): void {
  editActive(field === 'muted' ? 'Mute layer' : 'Solo layer', (sequence) =>
    changeLayer(sequence, layer, { [field]: !sequence.layers[layer][field] }),
  );
}

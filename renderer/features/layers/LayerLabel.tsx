import { renameLayer } from '@manikin/shared/edit/layers';
import { isSilent } from '@manikin/shared/evaluate/layers';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { activeLayer } from '../../editor/poseTarget.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { TextField } from '../../ui/TextField.tsx';
import { Tooltip } from '../../ui/Tooltip.tsx';
import { toggleLayer, useRenaming } from './state.ts';
import './layers.css';

const SWITCHES = [
  { field: 'muted', letter: 'M', verb: 'Mute' },
  { field: 'solo', letter: 'S', verb: 'Solo' },
] as const;

/** The name and switches in the timeline's row for a layer, or for null the base keys. */
export function LayerLabel({ layer }: { readonly layer: number | null }): ReactNode {
  const item = useEditor(() => activeSequence()?.layers[layer ?? -1]);
  const isActive = useEditor(() => activeLayer() === layer);
  const isDimmed = useEditor(() => {
    const sequence = activeSequence();
    return layer !== null && sequence?.layers[layer] !== undefined && isSilent(sequence, layer);
  });
  const isRenamed = useRenaming((renaming) => renaming.layer === layer);
  const name = (
    <span className="truncate grow layer-name" data-active={isActive} data-silent={isDimmed} title={item?.name}>
      {item?.name ?? 'Base'}
    </span>
  );
  if (layer === null || !item) return name;
  if (isRenamed) {
    return (
      <TextField
        label="Layer name"
        value={item.name}
        autoFocus
        onCommit={(text) => editActive('Rename layer', (sequence) => renameLayer(sequence, layer, text))}
        onDone={() => useRenaming.setState({ layer: null })}
      />
    );
  }
  return (
    <>
      {name}
      {SWITCHES.map(({ field, letter, verb }) => (
        <Tooltip key={field} text={verb}>
          <button
            type="button"
            className="layer-switch"
            tabIndex={-1}
            aria-label={`${verb} ${item.name}`}
            aria-pressed={item[field]}
            // Muting a layer to compare is no reason to pose on it.
            onPointerDown={(event) => event.stopPropagation()}
            onClick={() => toggleLayer(layer, field)}
          >
            {letter}
          </button>
        </Tooltip>
      ))}
    </>
  );
}

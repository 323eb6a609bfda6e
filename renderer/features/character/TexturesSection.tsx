import { missingTextures } from '@manikin/shared/model/rig/model';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { activeSequence } from '../../editor/selection.ts';

const MAX_LISTED = 5;

export default function TexturesSection(): ReactNode {
  const look = useEditor(() => activeSequence()?.rig.look);
  if (look?.kind !== 'model') return null;
  const missing = missingTextures(look.model);
  return (
    <>
      <p className="muted">These were not read, so plain ones are shown. Exports still refer to them.</p>
      {missing.slice(0, MAX_LISTED).map((path) => (
        <p key={path} className="truncate selectable" title={path}>
          {path}
        </p>
      ))}
      {missing.length > MAX_LISTED && <p className="muted">And {missing.length - MAX_LISTED} more.</p>}
      <div className="row">
        <CommandButton id="character.findTextures" label="Find textures…" />
      </div>
    </>
  );
}

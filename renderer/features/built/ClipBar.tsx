import { rounded } from '@manikin/shared/base/math/scalar';
import { plural } from '@manikin/shared/base/text';
import type { ReactNode } from 'react';
import { SourceBar } from '../../editor/controls/SourceBar.tsx';
import { Select } from '../../ui/Choice.tsx';
import type { OpenedClip } from './clipFile.ts';
import { showClip, useOpenedClips } from './openedClips.ts';
import './built.css';

function describe({ clip, rig }: OpenedClip): string {
  if (!clip) return `${plural(rig.bones.length, 'bone')}, at rest`;
  return [
    `${plural(clip.sampleCount, 'sample')} at ${rounded(clip.rate, 1)} Hz`,
    clip.loop && 'loops',
    clip.compressed && 'compressed',
    clip.rootMotion && 'root motion',
    clip.additive !== 'none' && 'additive, shown on the rest pose',
    clip.events.length > 0 && plural(clip.events.length, 'event'),
  ]
    .filter(Boolean)
    .join(', ');
}

export default function ClipBar(): ReactNode {
  const { clips, shown } = useOpenedClips();
  if (!shown) return null;
  const options = clips.map((clip) => ({ value: clip, label: clip.name }));
  return (
    <section className="chip text clip-bar" aria-label="Opened clip">
      {clips.length > 1 && <Select label="Clip" value={shown} options={options} onChange={showClip} />}
      <SourceBar />
      <span className="muted truncate" title={describe(shown)}>
        {describe(shown)}
      </span>
    </section>
  );
}

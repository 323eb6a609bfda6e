import { addLayer, canAddLayer } from '@manikin/shared/tools/mixer/settings';
import { Flame, Plus } from 'lucide-react';
import { lazy } from 'react';
import { currentProject, edit } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';
import { showPanel } from '../../editor/layout.ts';
import { notify } from '../../editor/notices.ts';
import { releaseStage } from '../../editor/playback.ts';
import { activeSequence, addAndSelect } from '../../editor/selection.ts';
import { activeMix, MIXER } from './state.ts';

async function bake(): Promise<void> {
  const { bakeMix } = await import('@manikin/shared/tools/mixer/bakeMix');
  const mix = activeMix();
  const [baked] = mix ? addAndSelect('Bake the mix', [bakeMix(mix, currentProject().frameRate)]) : [];
  if (!baked) return;
  releaseStage(MIXER);
  showPanel('timeline');
  notify(`Baked the mix as "${baked.name}".`);
}

export const feature: Feature = {
  panels: [{ id: MIXER, title: 'Mixer', dock: 'bottom', order: 30, Component: lazy(() => import('./MixerPanel.tsx')) }],
  commands: [
    {
      id: 'mixer.addLayer',
      title: 'Add a mixer layer',
      menu: 'Sequence',
      group: 70,
      submenu: 'Mixer',
      icon: Plus,
      enabled: (): boolean => {
        const sequence = activeSequence();
        return sequence !== undefined && canAddLayer(currentProject(), sequence);
      },
      run(): void {
        const sequence = activeSequence();
        if (sequence) edit('Add a mixer layer', (project) => addLayer(project, sequence));
        showPanel(MIXER);
      },
    },
    {
      id: 'mixer.bake',
      title: 'Bake the mix to a new sequence',
      menu: 'Sequence',
      group: 70,
      submenu: 'Mixer',
      icon: Flame,
      enabled: () => activeMix() !== undefined,
      run: bake,
    },
  ],
};

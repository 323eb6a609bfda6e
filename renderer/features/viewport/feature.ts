import { maneditMatrices } from '@manikin/shared/evaluate/manedit/preview';
import { isClassic } from '@manikin/shared/model/rig/classic';
import { bakeForRot } from '@manikin/shared/tools/bake/bakeForRot';
import { Scan } from 'lucide-react';
import { dolly, frameBones, lookFrom, orbit, useProjection, type VIEWS } from '../../editor/camera.ts';
import type { Command } from '../../editor/command.ts';
import { currentProject, onProjectReplaced, useDocument } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';
import { poseSource, setPoseSource } from '../../editor/playback.ts';
import { selectedBone } from '../../editor/selection.ts';
import {
  activePreview,
  previews,
  SMOOTH_PREVIEW,
  shownRig,
  shownSequence,
  usePreviewChoice,
} from '../../editor/stage.ts';
import { useViewSettings } from './settings.ts';

/** In radians. */
const ORBIT_STEP = Math.PI / 12;

function view(name: keyof typeof VIEWS, title: string, shortcut: string): Command {
  return { id: `view.${name}`, title, menu: 'View', group: 10, shortcuts: [shortcut], run: () => lookFrom(name) };
}

function nudge(id: string, title: string, shortcuts: readonly string[], run: () => void): Command {
  return {
    id: `view.${id}`,
    title,
    menu: 'View',
    group: 10,
    submenu: 'Move the camera',
    shortcuts,
    repeats: true,
    run,
  };
}

function setting(name: 'bones' | 'weapon', title: string, look: string): Command {
  return {
    id: `view.${name}`,
    title,
    menu: 'View',
    group: 30,
    enabled: () => shownRig()?.look.kind === look,
    checked: () => useViewSettings.getState()[name],
    run: () => useViewSettings.setState((settings) => ({ [name]: !settings[name] })),
  };
}

function nextPreview(): void {
  const sequence = shownSequence();
  const suited = previews().filter((preview) => sequence && preview.suits(sequence));
  usePreviewChoice.setState({ id: suited[(suited.indexOf(activePreview()) + 1) % suited.length].id });
}

export const feature: Feature = {
  start(): void {
    // A pose source belongs to the document that it was started in.
    onProjectReplaced(() => setPoseSource(null));
    // A new sequence, or a dialog's preview of one, is meant to be seen.
    let count = currentProject().sequences.length;
    useDocument.subscribe(() => {
      const before = count;
      count = currentProject().sequences.length;
      if (count > before) setPoseSource(null);
    });
  },
  previews: [
    SMOOTH_PREVIEW,
    {
      id: 'manedit',
      title: 'MANEDIT',
      hint: 'The saved .ROT as MANEDIT plays it, in its own integer maths',
      order: 10,
      suits: (sequence) => isClassic(sequence.rig),
      write: (sequence, time, out) => maneditMatrices(bakeForRot(sequence), time, out),
    },
  ],
  commands: [
    view('home', 'Three-quarter view', '0'),
    view('front', 'Front view', '1'),
    view('side', 'Side view', '3'),
    view('top', 'Top view', '7'),
    {
      id: 'view.orthographic',
      title: 'Orthographic',
      menu: 'View',
      group: 10,
      shortcuts: ['5'],
      checked: () => useProjection.getState().orthographic,
      run: () => useProjection.setState(({ orthographic }) => ({ orthographic: !orthographic })),
    },
    {
      id: 'view.frame',
      title: 'Frame the selection',
      menu: 'View',
      group: 10,
      shortcuts: ['F'],
      icon: Scan,
      run: () => frameBones(shownSequence() ? selectedBone() : -1),
    },
    nudge('orbitLeft', 'Orbit left', ['4'], () => orbit.rotateLeft(ORBIT_STEP)),
    nudge('orbitRight', 'Orbit right', ['6'], () => orbit.rotateLeft(-ORBIT_STEP)),
    nudge('orbitUp', 'Orbit up', ['8'], () => orbit.rotateUp(ORBIT_STEP)),
    nudge('orbitDown', 'Orbit down', ['2'], () => orbit.rotateUp(-ORBIT_STEP)),
    nudge('zoomIn', 'Zoom in', ['+', '='], () => dolly(0.8)),
    nudge('zoomOut', 'Zoom out', ['-'], () => dolly(1.25)),
    {
      id: 'view.nextPreview',
      title: 'Next preview',
      menu: 'View',
      group: 20,
      shortcuts: ['V'],
      enabled: () => shownSequence() !== undefined,
      run: nextPreview,
    },
    {
      id: 'view.backToTimeline',
      title: 'Back to the timeline',
      menu: 'View',
      group: 20,
      shortcuts: ['Esc'],
      enabled: () => poseSource() !== null,
      run: () => setPoseSource(null),
    },
    setting('bones', "Show a model's bones", 'model'),
    setting('weapon', 'Always show the weapon', 'mannequin'),
  ],
};

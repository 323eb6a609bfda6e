import { resetContacts } from '@manikin/shared/tools/feet/contacts';
import { ArrowDownToLine, Footprints, Gauge, Lock } from 'lucide-react';
import { lazy } from 'react';
import type { Command } from '../../editor/command.ts';
import type { Feature } from '../../editor/features.ts';
import { FLOOR_MODES, useFloor } from '../../editor/floor.ts';
import { activeSequence, editActive, hasActiveFigure } from '../../editor/selection.ts';
import { addSpanRows } from '../../editor/spanRows.ts';
import { dropEveryFrame, dropThisFrame, fitActiveSpeed, lockActiveFeet } from './actions.ts';
import { contactRows } from './contactRows.ts';
import { FloorPrints } from './FloorPrints.tsx';
import { followActiveSequence } from './measured.ts';
import { hasLegs, useLock } from './state.ts';

const FEET = { menu: 'Sequence', group: 15, enabled: hasLegs } as const;
const DROP = {
  menu: 'Pose',
  group: 45,
  icon: ArrowDownToLine,
  enabled: hasActiveFigure,
} as const;

export const feature: Feature = {
  start(): void {
    followActiveSequence();
    addSpanRows(contactRows);
  },
  panels: [{ id: 'feet', title: 'Feet', dock: 'right', order: 10, Component: lazy(() => import('./FeetPanel.tsx')) }],
  sceneObjects: [FloorPrints],
  viewportButtons: ['feet.footprints'],
  commands: [
    { ...FEET, id: 'feet.fitSpeed', title: 'Fit speed', shortcuts: ['Shift+S'], icon: Gauge, run: fitActiveSpeed },
    {
      ...FEET,
      id: 'feet.lock',
      title: 'Lock feet',
      shortcuts: ['Shift+L'],
      icon: Lock,
      enabled: () => hasLegs() && !useLock.getState().busy,
      run: lockActiveFeet,
    },
    {
      ...FEET,
      id: 'feet.findContacts',
      title: 'Find contacts automatically',
      enabled: () => Boolean(activeSequence()?.contacts),
      run: () => editActive('Find contacts', resetContacts),
    },
    { ...DROP, id: 'feet.dropFrame', title: 'Drop to floor', shortcuts: ['D'], run: dropThisFrame },
    { ...DROP, id: 'feet.dropAll', title: 'Drop all frames to floor', shortcuts: ['Alt+D'], run: dropEveryFrame },
    ...FLOOR_MODES.map(
      ({ value, hint }): Command => ({
        id: `feet.${value}`,
        title: hint,
        menu: 'View',
        group: 35,
        submenu: 'Travel',
        checked: () => useFloor.getState().mode === value,
        run: () => useFloor.setState({ mode: value }),
      }),
    ),
    {
      id: 'feet.footprints',
      title: 'Footprints',
      menu: 'View',
      group: 35,
      icon: Footprints,
      checked: () => useFloor.getState().footprints,
      run: () => useFloor.setState(({ footprints }) => ({ footprints: !footprints })),
    },
  ],
};

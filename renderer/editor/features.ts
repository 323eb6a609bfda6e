import type { Matrices } from '@manikin/shared/base/math/matrix';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { ComponentType } from 'react';
import type { Command } from './command.ts';

export type Dock = 'left' | 'right' | 'bottom';

/** A tab of a dock, mounted only while it is shown. Its id is also its commands' `area`. */
export interface PanelDefinition {
  readonly id: string;
  /** One short word. */
  readonly title: string;
  readonly dock: Dock;
  readonly order: number;
  readonly Component: ComponentType;
  /** Shown after the title, such as a count. */
  readonly Badge?: ComponentType;
}

/** A folding part of the inspector. */
export interface InspectorSection {
  readonly title: string;
  readonly order: number;
  readonly Component: ComponentType;
  readonly startsOpen?: boolean;
  shows?(sequence: Sequence): boolean;
}

/** A way to evaluate the active sequence for the viewport. */
export interface Preview {
  readonly id: string;
  readonly title: string;
  readonly hint: string;
  readonly order: number;
  suits(sequence: Sequence): boolean;
  /** Fills each bone's stage matrix for a time within 0..duration. */
  write(sequence: Sequence, timeMs: number, out: Matrices): void;
}

/** All that one folder adds to the editor. Components may be `lazy`. */
export interface Feature {
  readonly commands?: readonly Command[];
  readonly panels?: readonly PanelDefinition[];
  readonly inspectorSections?: readonly InspectorSection[];
  readonly previews?: readonly Preview[];
  /** Rendered inside the viewport's scene. */
  readonly sceneObjects?: readonly ComponentType[];
  /** Rendered in the figure's own space, so they travel with it and show in pictures. */
  readonly figureObjects?: readonly ComponentType[];
  /** Rendered over the viewport, in a row along its lower edge. */
  readonly overlays?: readonly ComponentType[];
  /** Ids of commands that get a button at the viewport's upper right. */
  readonly viewportButtons?: readonly string[];
  /** Draws a rig whose look is a model, in the scene, from `stage.matrices`. */
  readonly ModelFigure?: ComponentType<{ readonly rig: Rig }>;
  /** Called once, before the first render. */
  start?(): void;
}

const installed: Feature[] = [];

export function installFeatures(features: readonly Feature[]): void {
  installed.push(...features);
  for (const feature of features) feature.start?.();
}

/** One kind of contribution, from every feature. */
export function contributions<Item>(pick: (feature: Feature) => readonly Item[] | Item | undefined): Item[] {
  return installed.flatMap((feature) => pick(feature) ?? []);
}

export function inOrder<Item extends { readonly order: number }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => a.order - b.order);
}

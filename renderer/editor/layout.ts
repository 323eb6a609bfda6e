import { fleetingStore, rememberedStore } from './createStore.ts';
import { contributions, type Dock, inOrder, type PanelDefinition } from './features.ts';

const useTabs = rememberedStore<Partial<Record<Dock, string>>>('tabs', {});

/** Where the user last clicked or tabbed: a panel's id, or "viewport". Shared shortcuts go to its commands. */
export const useArea = fleetingStore({ area: 'viewport' });

export function panelsOf(dock: Dock): PanelDefinition[] {
  return inOrder(contributions((feature) => feature.panels).filter((panel) => panel.dock === dock));
}

export function shownPanel(dock: Dock): PanelDefinition | undefined {
  const panels = panelsOf(dock);
  return panels.find(({ id }) => id === useTabs.getState()[dock]) ?? panels[0];
}

export function showPanel(id: string): void {
  const panel = contributions((feature) => feature.panels).find((each) => each.id === id);
  if (panel) useTabs.setState({ [panel.dock]: id });
}

export function enterArea(area: string): void {
  if (area !== useArea.getState().area) useArea.setState({ area });
}

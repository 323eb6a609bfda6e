import { fleetingStore, rememberedStore } from '../../editor/createStore.ts';

export const useWeightGuide = rememberedStore('weightGuide', { shown: false });

/** Fix the arc shows the guide while it is open, whatever the user chose. */
export const useArcPreview = fleetingStore({ open: false });

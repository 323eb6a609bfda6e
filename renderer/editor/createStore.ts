import { useSyncExternalStore } from 'react';
import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { persist } from 'zustand/middleware';

// State comes in three kinds: undoable (document.ts), remembered (`rememberedStore`) and fleeting (`fleetingStore`).

export type Store<State> = UseBoundStore<StoreApi<State>>;

const listeners = new Set<() => void>();
const resets: (() => void)[] = [];

function announced<State>(store: Store<State>): Store<State> {
  resets.push(() => store.setState(store.getInitialState(), true));
  store.subscribe(() => {
    for (const listener of listeners) listener();
  });
  return store;
}

/** State that ends with the window. Not for what changes on every frame of playback. */
export function fleetingStore<State extends object>(initial: State): Store<State> {
  return announced(create<State>()(() => initial));
}

/** Preferences: plain JSON that the next launch starts from. */
export function rememberedStore<State extends object>(name: string, initial: State): Store<State> {
  return announced(create<State>()(persist(() => initial, { name: `manikin.${name}` })));
}

/** Puts every store back as it was made, which is how each unit test gets a fresh editor. */
export function resetStores(): void {
  for (const reset of resets) reset();
}

/** Calls back after a change to any store. Commands' states and the viewport follow this. */
export function onEditorChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Follows a value derived from any stores. It must be a primitive, or an object that the stores hold. */
export function useEditor<Value>(read: () => Value): Value {
  return useSyncExternalStore(onEditorChange, read);
}

// What other features may use of this one.
export { LAYER_MENU } from './commands.ts';
export { LayerLabel } from './LayerLabel.tsx';
export { WeightField } from './WeightField.tsx';

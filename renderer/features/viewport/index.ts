// What other features may use of this one.
export { FigureMesh } from './figureMesh.ts';
export { showsWeapon } from './settings.ts';
export { Viewport } from './Viewport.tsx';

// The least that a page of the editor's kind can show: one lit, turning cube.
import { Canvas, useFrame } from '@react-three/fiber';
import { createElement, type ReactNode, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import type { Mesh } from 'three';

function Cube(): ReactNode {
  const ref = useRef<Mesh>(null);
  useFrame(({ gl }, seconds) => {
    ref.current?.rotateY(seconds);
    Object.assign(window, { framesDrawn: gl.info.render.frame + 1 });
  });
  return createElement('mesh', { ref }, createElement('boxGeometry'), createElement('meshStandardMaterial'));
}

createRoot(document.getElementById('root') as HTMLElement).render(
  createElement(Canvas, null, createElement('directionalLight', { position: [1, 2, 3] }), createElement(Cube)),
);

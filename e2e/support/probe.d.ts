import type { Probe } from '../../renderer/app/probe.ts';

declare global {
  interface Window {
    manikin: Probe;
  }
}

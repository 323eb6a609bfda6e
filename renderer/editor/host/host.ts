import { BRIDGE_NAME, type Bridge } from '@manikin/shared/host/bridge';
import { browserHost } from './browserHost.ts';
import { desktopHost } from './desktopHost.ts';
import type { Host } from './pageHost.ts';

const bridge: Bridge | undefined = Reflect.get(globalThis, BRIDGE_NAME);

export const host: Host = bridge ? desktopHost(bridge) : browserHost();

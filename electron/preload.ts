import { BRIDGE_NAME, type Bridge, CHANNELS } from '@manikin/shared/host/bridge';
import { contextBridge, ipcRenderer, webUtils } from 'electron';

const bridge: Bridge = {
  call: (name, args) => ipcRenderer.invoke(CHANNELS.call, name, args),
  putChunk: (chunk) => ipcRenderer.invoke(CHANNELS.putChunk, chunk),
  takeChunk: (number) => ipcRenderer.invoke(CHANNELS.takeChunk, number),
  drop: (files) =>
    ipcRenderer.invoke(CHANNELS.drop, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  listen: (listener) => {
    ipcRenderer.on(CHANNELS.event, (_, event) => listener(event));
  },
};

contextBridge.exposeInMainWorld(BRIDGE_NAME, bridge);

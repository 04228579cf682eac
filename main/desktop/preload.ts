import { contextBridge, ipcRenderer, type IpcRendererEvent } from 'electron';
import { CALL_CHANNEL, type Bridge, type WindowEvents } from './bridge.ts';

const bridge: Bridge = {
  call: (method, input) => ipcRenderer.invoke(CALL_CHANNEL, method, input),
  on(name, listener) {
    const relay = (_: IpcRendererEvent, payload: WindowEvents[typeof name]) => listener(payload);
    ipcRenderer.on(name, relay);
    return () => void ipcRenderer.off(name, relay);
  },
};

contextBridge.exposeInMainWorld('ecc', bridge);

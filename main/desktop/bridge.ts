import type { Reply } from '../platform/socket-client.ts';
import type { Api } from '../service/api/index.ts';
import type { Topic } from '../service/parts.ts';
import type { DesktopApi } from './methods.ts';

export type { Caller, InputOf, OutputOf } from '../service/api/method.ts';
export type { Topic };

/** Everything that the window can call. */
export type WindowApi = Api & DesktopApi;

/** Where the tray menu can send the PM. The first is also in the page's address, after the `#`. */
export type Destination = 'now' | 'lessons' | 'customers' | 'settings' | 'record';

export interface WindowEvents {
  changed: Topic[];
  navigate: Destination;
}

/** What the preload script puts at `window.ecc`. */
export interface Bridge {
  call(method: string, input: unknown): Promise<Reply>;
  /** Returns the function that stops listening. */
  on<Name extends keyof WindowEvents>(
    name: Name,
    listener: (payload: WindowEvents[Name]) => void,
  ): () => void;
}

export const CALL_CHANNEL = 'call';

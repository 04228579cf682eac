import { BrowserWindow, nativeTheme, type IpcMainInvokeEvent, type WebContents } from 'electron';
import type { Language } from '../platform/problem.ts';
import { bundlePath, resourcePath } from '../platform/program.ts';
import type { Destination, WindowEvents } from './bridge.ts';
import { showEditMenu } from './edit-menu.ts';
import { PAGE_ORIGIN } from './page.ts';

/** The page's own, so that the window does not flash before the page paints. */
const BACKGROUND = { light: '#f4f4f6', dark: '#111113' };

/** The one window. Closing it destroys it, which frees its renderer; the tray stays. */
export class AppWindow {
  private window: BrowserWindow | undefined;

  constructor(private readonly language: () => Promise<Language>) {}

  show(destination?: Destination): void {
    if (!this.page || !this.window) return this.create(destination ?? 'now');
    if (destination) this.send('navigate', destination);
    if (this.window.isMinimized()) this.window.restore();
    this.window.show();
  }

  send<Name extends keyof WindowEvents>(name: Name, payload: WindowEvents[Name]): void {
    this.page?.send(name, payload);
  }

  /** Whether a message comes from our own page, in the window's top frame. */
  sent({ senderFrame }: IpcMainInvokeEvent): boolean {
    return senderFrame === this.page?.mainFrame && senderFrame.origin === PAGE_ORIGIN;
  }

  /** A closing window loses its page a moment before it says so. */
  private get page(): WebContents | undefined {
    const { window } = this;
    return window && !window.isDestroyed() && !window.webContents.isDestroyed()
      ? window.webContents
      : undefined;
  }

  private create(destination: Destination): void {
    const window = (this.window = new BrowserWindow({
      width: 1040,
      height: 700,
      minWidth: 760,
      minHeight: 500,
      autoHideMenuBar: true,
      icon: resourcePath('icons', 'app.png'),
      backgroundColor: BACKGROUND[nativeTheme.shouldUseDarkColors ? 'dark' : 'light'],
      webPreferences: {
        preload: bundlePath('preload.cjs'),
        contextIsolation: true,
        sandbox: true,
        spellcheck: false,
        // Otherwise the page's code is compiled afresh for its first few openings.
        v8CacheOptions: 'bypassHeatCheck',
      },
    }));

    window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    window.webContents.on('will-navigate', (event) => event.preventDefault());
    window.webContents.on(
      'context-menu',
      (_, place) => void this.language().then((language) => showEditMenu(place, language)),
    );
    window.webContents.on('render-process-gone', () => window.close());
    // It rejects only when the window is closed while loading.
    window.loadURL(`${PAGE_ORIGIN}/index.html#${destination}`).catch(() => undefined);
  }
}

import { spawn } from 'node:child_process';
import which from 'which';
import { run } from './cache.ts';
import { ensurePackages } from './debian.ts';
import { startVirtualDisplay, type Display } from './display.ts';

const SIZE = 32;

export interface TrayBar extends Display {
  /** The colours that the bar shows now, as `#RRGGBB`. */
  colours: () => Promise<string[]>;
}

/** A virtual Linux desktop with a real system tray in its top left corner. */
export async function startTrayBar(): Promise<TrayBar> {
  const isPresent = () => ['trayer', 'import'].every((name) => which.sync(name, { nothrow: true }));
  await ensurePackages('a system tray', ['trayer', 'imagemagick'], isPresent);
  const display = await startVirtualDisplay();
  // Without a session bus, the icon cannot stray to the developer's own desktop.
  const env = { ...display.env, DBUS_SESSION_BUS_ADDRESS: 'disabled:', XDG_SESSION_TYPE: 'x11' };
  const layout = `--edge top --align left --widthtype pixel --width ${2 * SIZE} --height ${SIZE}`;
  const bar = spawn('trayer', layout.split(' '), { env: { ...process.env, ...env }, stdio: 'ignore' });
  const capture = `-silent -window root -crop ${2 * SIZE}x${SIZE}+0+0 -depth 8 txt:-`;
  return {
    env,
    colours: async () => [...new Set((await run('import', capture.split(' '), env)).match(/#[0-9A-F]{6}/g))],
    stop: () => {
      bar.kill();
      display.stop();
    },
  };
}

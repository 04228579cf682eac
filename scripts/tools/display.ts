import { spawn } from 'node:child_process';
import { once } from 'node:events';
import which from 'which';
import { missingTool, run } from './cache.ts';
import { ensurePackages } from './debian.ts';

const PACKAGES = 'xvfb xauth libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 fonts-noto-cjk'.split(' ');

export interface Display {
  /** What a program needs in its environment to open a window. */
  env: Record<string, string>;
  stop: () => void;
}

async function hasPackages(): Promise<boolean> {
  if (!which.sync('Xvfb', { nothrow: true })) return false;
  // Outside Debian's family the names differ, and Xvfb is all that can be checked.
  if (!which.sync('apt-get', { nothrow: true })) return true;
  const libraries = await run('/sbin/ldconfig', ['-p']);
  return ['libgtk-3.so', 'libnss3.so', 'libasound.so', 'libgbm.so'].every((name) => libraries.includes(name));
}

/** A private X server, which picks a free display number itself. */
export async function startVirtualDisplay(): Promise<Display> {
  await ensurePackages('a virtual display', PACKAGES, hasPackages);
  const args = ['-displayfd', '1', '-screen', '0', '1440x960x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await Promise.race([once(server.stdout, 'data'), once(server, 'close')]);
  if (!Buffer.isBuffer(number)) {
    throw missingTool('a virtual display', `Run \`Xvfb ${args.join(' ')}\` to see why it stops.`, number);
  }
  const stop = () => {
    process.off('exit', stop);
    server.kill();
  };
  process.on('exit', stop);
  return { env: { DISPLAY: `:${number.toString().trim()}` }, stop };
}

/** The desktop that the tests were started on or, where there is none, a virtual one. */
export async function ensureDisplay(): Promise<Display> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return startVirtualDisplay();
  const names = ['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR'];
  const present = names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return { env: Object.fromEntries(present), stop: () => undefined };
}

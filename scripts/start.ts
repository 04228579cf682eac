// `npm start`: a sentence gets its briefing; otherwise the tray app runs or, where it cannot, the service.
import { spawn } from 'node:child_process';
import { bundlePath } from '../main/platform/program.ts';
import { ensureElectron } from './tools/electron.ts';

function run(program: string, args: string[]): void {
  const child = spawn(program, args, {
    stdio: 'inherit',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => process.exit(code ?? 1));
}

function serve(reason: string): void {
  console.error(`${reason} Running the windowless service instead of the tray app.`);
  run(process.execPath, [bundlePath('cli.cjs'), 'serve']);
}

const sentence = process.argv.slice(2);
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;

if (sentence.length > 0) run(process.execPath, [bundlePath('cli.cjs'), 'brief', ...sentence]);
else if (!hasDisplay) serve('There is no display.');
else {
  await ensureElectron().then(
    (electron) => {
      console.error('Running the tray app.');
      // Chromium refuses to start its sandbox as root.
      run(electron, ['.', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])]);
    },
    () => serve('Electron could not be downloaded.'),
  );
}

// Runs the command in its arguments, and ends it and its descendants when standard input closes.
// The system closes that pipe however the parent dies, so even a killed app leaves no script running.
import { spawn, spawnSync } from 'node:child_process';

export type GuardReport = { exitCode: number | null } | { startError: string };

/** Time for an interrupted script to close the files that it is writing. */
const GRACE_MS = 1000;

const [program = '', ...args] = process.argv.slice(2);
const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;

function endAll(): void {
  // The guard leads the process group, which Windows does not have.
  if (process.platform !== 'win32') process.kill(-process.pid, 'SIGKILL');
  process.exit();
}

function report(message: GuardReport): void {
  process.send?.(message, endAll);
}

function interrupt(pid: number): void {
  if (process.platform === 'win32')
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
  else process.kill(-process.pid, 'SIGINT');
  setTimeout(endAll, GRACE_MS);
}

try {
  const script = spawn(program, args, { env, stdio: ['ignore', 'inherit', 'inherit'], windowsHide: true });
  script.on('error', (error) => report({ startError: error.message }));
  script.on('exit', (exitCode) => report({ exitCode }));
  const stop = () => script.pid && interrupt(script.pid);
  process.on('SIGINT', () => {}).on('SIGTERM', stop);
  process.stdin.on('close', stop).resume();
} catch (error) {
  report({ startError: String(error) });
}

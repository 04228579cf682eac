import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { CHECKOUT } from './sandbox.ts';

/** Runs `code` in another process, where `load('bases/bases.ts')` imports from main/. */
export function runSource(code, env = {}, launcher = []) {
  const main = JSON.stringify(pathToFileURL(join(CHECKOUT, 'main/')).href);
  const program = `const load = (path) => import(${main} + path);\n${code}`;
  const [command, ...args] = [
    ...launcher,
    process.execPath,
    '--import',
    'tsx',
    '--input-type=module',
    '-e',
    program,
  ];
  const child = spawn(command, args, {
    cwd: CHECKOUT,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let printed = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (printed += text));
  const output = once(child, 'close').then(() => printed);
  const kill = () => child.kill('SIGKILL') && output;
  return { output, kill, printed: () => printed };
}

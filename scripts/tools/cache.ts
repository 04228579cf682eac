import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { withLock } from '../../main/platform/lock.ts';

export const CHECKOUT = join(import.meta.dirname, '..', '..');
export const TOOLS = join(CHECKOUT, '.cache', 'tools');
export const DOWNLOAD_PATIENCE_MS = 15 * 60_000;

/** Runs a program and returns what it printed. A failure carries its standard error. */
export async function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** On Windows `npm` is a batch file, so its script is run directly where npm has said which it is. */
export function npm(args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const script = process.env.npm_execpath;
  return script?.endsWith('npm-cli.js')
    ? run(process.execPath, [script, ...args], env)
    : run('npm', args, env);
}

export function missingTool(name: string, remedy: string, cause: unknown): Error {
  return new Error(`Could not obtain ${name}. ${remedy}`, { cause });
}

/** The folder `.cache/tools/NAME`, filled by `obtain` once, however many test workers ask at the same time. */
export function cachedTool(name: string, obtain: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(TOOLS, name);
  const finished = `${folder}.done`;
  const fill = async () => {
    if (existsSync(finished) && existsSync(folder)) return folder;
    console.error(`Obtaining ${name} for .cache/tools …`);
    for (const path of [finished, folder]) rmSync(path, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    await obtain(folder);
    writeFileSync(finished, '');
    return folder;
  };
  return withLock(TOOLS, name, fill, DOWNLOAD_PATIENCE_MS);
}

import { join } from 'node:path';
import { run, TOOLS } from './cache.ts';

/** Runs micromamba against conda-forge, keeping its downloads out of the user's own folders. */
export function micromamba(command: string, ...args: string[]): Promise<string> {
  return run('micromamba', [command, '--channel', 'conda-forge', ...args], {
    MAMBA_ROOT_PREFIX: join(TOOLS, 'mamba'),
  });
}

/** Installs a package, with what it needs, under `prefix`, which must not exist yet. */
export async function installFromConda(prefix: string, spec: string): Promise<void> {
  await micromamba('create', '--yes', '--prefix', prefix, spec);
}

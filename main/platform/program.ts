import { basename, dirname, join } from 'node:path';

// Every bundle is written directly into dist/; tests and scripts load this file from main/platform/.
const here = import.meta.dirname;
const root = basename(here) === 'dist' ? dirname(here) : join(here, '..', '..');

/** A built file, such as `hook.cjs`. */
export function bundlePath(...names: string[]): string {
  return join(root, 'dist', ...names);
}

export function resourcePath(...names: string[]): string {
  return join(root, 'resources', ...names);
}

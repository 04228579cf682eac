import { homedir } from 'node:os';
import { isAbsolute, relative, resolve, sep } from 'node:path';

/** Whether `path` is `folder` or lies under it. Links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** Resolves a path as people type it, with `~` for their own folder. */
export function resolveTyped(base: string, typed: string): string {
  return resolve(base, typed.trim().replace(/^~(?=$|[\\/])/, homedir));
}

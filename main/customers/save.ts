import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { checkSize } from '../platform/edited-file.ts';
import { privateFolder } from '../platform/home.ts';
import { errorCode, explain, Problem, type Words } from '../platform/problem.ts';
import { replaceFile } from '../platform/replace-file.ts';
import { MAX_REGISTRY_BYTES } from './table-file.ts';

const BACKUPS_KEPT = 10;

/** Undefined if there is no such file. */
export function readRegistryBytes(path: string): Buffer | undefined {
  try {
    checkSize(path, fs.statSync(path), MAX_REGISTRY_BYTES);
    return fs.readFileSync(path);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/**
 * Replaces the registry in one step, after backing it up. Returns false, and changes nothing, if the file
 * no longer holds `before`: Excel and scripts do not take our lock.
 */
export function saveRegistry(home: string, path: string, before: Buffer | undefined, after: Buffer): boolean {
  if (after.length > MAX_REGISTRY_BYTES) {
    throw new Problem({
      zh: `${path} 已达到大小上限，请先删去不再需要的行。`,
      en: `${path} has reached its size limit. Remove rows that are no longer needed.`,
    });
  }
  if (before?.length) backUp(home, before);
  else fs.mkdirSync(dirname(path), { recursive: true });

  const stillWanted = () => {
    const now = readRegistryBytes(path);
    return now && before ? now.equals(before) : now === before;
  };
  return replaceFile(path, after, { stillWanted });
}

/** Renaming would get past a read-only mark, and so would an administrator, but someone set it on purpose. */
export function checkWritable(path: string): void {
  if ((fs.statSync(path).mode & 0o222) === 0) throw new Problem(heldOrReadOnly(path));
  fs.closeSync(fs.openSync(path, 'r+'));
}

const heldOrReadOnly = (path: string): Words => ({
  zh: `${path} 正被 Excel 或 WPS 占用，或是只读的。修改已保留，文件可写后会自动保存。`,
  en: `${path} is open in Excel or WPS, or is read-only. The edit is kept, and is saved once the file can be written.`,
});

export function whyUnsaved(error: unknown, path: string): Words {
  return ['EBUSY', 'EPERM', 'EACCES'].includes(errorCode(error) ?? '')
    ? heldOrReadOnly(path)
    : explain(error);
}

function backUp(home: string, bytes: Buffer): void {
  const folder = privateFolder(home, 'backups');
  const names = fs
    .readdirSync(folder)
    .filter((name) => /^registry-.*\.csv$/.test(name))
    .sort();
  const newest = names.at(-1);
  // A save that fails again and again must not push the older backups out.
  if (newest && fs.readFileSync(join(folder, newest)).equals(bytes)) return;
  replaceFile(join(folder, `registry-${new Date().toISOString().replaceAll(':', '')}.csv`), bytes);
  for (const name of names.slice(0, 1 - BACKUPS_KEPT)) fs.rmSync(join(folder, name));
}

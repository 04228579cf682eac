import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode } from './problem.ts';

/** On Windows a virus scanner or a reader holds a file for a moment, and a rename over it fails. */
const RENAME_TRIES = process.platform === 'win32' ? 5 : 1;
const RENAME_PAUSE_MS = 20;

interface Options {
  /** For a new file. An existing one keeps its own. */
  mode?: number;
  /** The file can be made again: it needs no lock, and need not survive a power cut. */
  isDisposable?: boolean;
  /** Asked at the last moment. */
  stillWanted?: () => boolean;
}

/**
 * Gives a file all of its new content or none, and returns whether it did. A link keeps pointing to it.
 * Not write-file-atomic, which takes a write that a full disk cut short for a success.
 */
export function replaceFile(path: string, content: string | Uint8Array, options: Options = {}): boolean {
  const { mode, isDisposable = false, stillWanted = () => true } = options;
  const original = fs.statSync(path, { throwIfNoEntry: false });
  const target = original ? fs.realpathSync(path) : path;
  // Under a lock one name will do, so the next save clears away what a killed process left.
  const draft = join(dirname(target), `.${basename(target)}.${isDisposable ? process.pid : 'saving'}`);
  try {
    fs.rmSync(draft, { force: true });
    const file = fs.openSync(draft, 'wx', original?.mode ?? mode);
    try {
      fs.writeFileSync(file, content);
      if (original) keepAccess(file, original);
      if (!isDisposable) fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    if (!stillWanted()) return false;
    rename(draft, target);
    return true;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function keepAccess(file: number, { mode, uid, gid }: fs.Stats): void {
  try {
    fs.fchmodSync(file, mode);
    fs.fchownSync(file, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // Network drives and FAT have no owners or modes to keep.
  }
}

function rename(from: string, to: string, triesLeft = RENAME_TRIES): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (triesLeft === 1 || errorCode(error) !== 'EPERM') throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENAME_PAUSE_MS);
    rename(from, to, triesLeft - 1);
  }
}

import { createHash } from 'node:crypto';
import { Problem, type Words } from '../platform/problem.ts';
import { editsFor, waitingList, type ListedEdit } from './edit-lists.ts';
import { applyAll, type Clash } from './edits.ts';
import { RegistryFile } from './registry-file.ts';
import { rewrite } from './rewrite.ts';
import { checkWritable, readRegistryBytes, saveRegistry, whyUnsaved } from './save.ts';
import { parseSheet, type RegistrySettings } from './sheet.ts';
import { missingRegistry, TableFile } from './table-file.ts';

const SAVE_TRIES = 3;

const hashOf = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

/** Moves the waiting edits into the file, or notes why not. The caller holds the registry's lock. */
export async function saveWaiting(home: string, settings: RegistrySettings) {
  const waiting = waitingList(home);
  const edits = editsFor(waiting, settings.registry);
  let clashes: Map<string, Clash> | undefined;
  let reason: Words | undefined;
  try {
    if (edits.length > 0) clashes = await write(home, settings, edits);
  } catch (error) {
    reason = whyUnsaved(error, settings.registry);
  }
  const saved = edits.filter(({ id }) => clashes && !clashes.has(id)).map(({ id }) => id);
  if (saved.length > 0 || edits.some((listed) => listed.reason?.en !== reason?.en)) {
    await waiting.update((list) => {
      list.edits = list.edits.filter(({ id }) => !saved.includes(id));
      for (const listed of list.edits) if (listed.registry === settings.registry) listed.reason = reason;
    });
  }
  // The last good copy must hold this save too, in case the file goes missing before it is next read.
  if (saved.length > 0) await new RegistryFile(home).read(settings);
  return { saved: saved.length, clashes, reason };
}

/** Applies the edits to the file as it is at this moment, and returns the clashes of those left out. */
async function write(
  home: string,
  settings: RegistrySettings,
  edits: ListedEdit[],
): Promise<Map<string, Clash>> {
  const { registry: path } = settings;
  for (let tries = 0; tries < SAVE_TRIES; tries++) {
    const before = readRegistryBytes(path);
    if (!before?.length && (await new TableFile(home).read(settings)).value)
      throw new Problem(missingRegistry(path));
    if (before) checkWritable(path);
    const sheet = parseSheet(before ?? Buffer.of(), settings);
    const present = hashOf(sheet.bytes);
    const unsaved = edits.filter(({ savedAs }) => savedAs !== present);
    const { table, clashes } = applyAll(sheet.table, unsaved);
    if (table === sheet.table) return clashes;

    const after = rewrite(sheet, table, settings);
    // After a crash, one edit can simply be repeated, but not several that build on each other.
    const included = unsaved.map(({ id }) => id).filter((id) => !clashes.has(id));
    if (included.length > 1) await markSavedAs(home, included, hashOf(after));
    if (!saveRegistry(home, path, before, after)) continue;
    return clashes;
  }
  throw new Problem({
    zh: `另一个程序正在不停改写 ${path}，稍后会自动重试。`,
    en: `Another program keeps changing ${path}. Saving will be tried again shortly.`,
  });
}

function markSavedAs(home: string, ids: string[], hash: string): Promise<void> {
  return waitingList(home).update(({ edits }) => {
    for (const listed of edits) if (ids.includes(listed.id)) listed.savedAs = hash;
  });
}

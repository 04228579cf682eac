import { lstatSync, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { errorCode, explain, type Words } from '../platform/problem.ts';

const MAX_FILES = 50_000;
const MAX_SUBFOLDERS = 10_000;

export interface Skipped {
  path: string;
  reason: Words;
}

export interface Scan {
  files: Map<string, Stats>;
  /** Every folder that was listed, the top one included. */
  listed: string[];
  /** Folders that could not be listed. What the index has from them is kept. */
  unreachable: Skipped[];
  links: Skipped[];
}

const isMarkdown = (name: string) => /^\.(md|markdown)$/i.test(extname(name));
/** Hidden folders, dependencies, and the lock files of Office and WPS. */
const isIgnored = (name: string) => name.startsWith('.') || name.startsWith('~$') || name === 'node_modules';

const LINK: Words = {
  zh: '这是符号链接，可能成环或指向教训文件夹之外，因此不跟随。如需收录，请把它的目标加为教训文件夹。',
  en: 'Symbolic links are not followed, since they can loop or lead outside. Add the target as a lesson folder.',
};

const TOO_LARGE: Words = {
  zh: `超过 ${MAX_FILES} 个 Markdown 文件或 ${MAX_SUBFOLDERS} 个子文件夹的上限，请选一个更小的文件夹。`,
  en: `It is over the limit of ${MAX_FILES} Markdown files or ${MAX_SUBFOLDERS} subfolders. Choose a smaller folder.`,
};

/** Lists the Markdown files under a lesson folder. */
export async function scanFolder(top: string, signal?: AbortSignal): Promise<Scan> {
  const scan: Scan = { files: new Map(), listed: [], unreachable: [], links: [] };
  const queue = [top];
  for (const folder of queue) {
    signal?.throwIfAborted();
    if (scan.files.size > MAX_FILES || queue.length > MAX_SUBFOLDERS) {
      return { files: new Map(), listed: [], links: [], unreachable: [{ path: top, reason: TOO_LARGE }] };
    }
    try {
      for (const entry of await readdir(folder, { withFileTypes: true })) {
        if (isIgnored(entry.name) || (entry.isFile() && !isMarkdown(entry.name))) continue;
        const path = join(folder, entry.name);
        // Windows lists OneDrive's placeholders as links; only lstat tells them from real ones.
        const stats = lstatSync(path, { throwIfNoEntry: false });
        if (stats?.isDirectory()) queue.push(path);
        else if (stats?.isSymbolicLink()) scan.links.push({ path, reason: LINK });
        else if (stats && isMarkdown(path)) scan.files.set(path, stats);
      }
      scan.listed.push(folder);
    } catch (error) {
      const wasJustRemoved = folder !== top && errorCode(error) === 'ENOENT';
      if (!wasJustRemoved) scan.unreachable.push({ path: folder, reason: explain(error) });
    }
  }
  return scan;
}

import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import filenamify from 'filenamify';
import { nameKey } from '../customers/directory.ts';
import { claudeFolder } from '../platform/home.ts';
import { Problem } from '../platform/problem.ts';
import { projectIn, readProject } from './env-file.ts';

/** Keeps three parts in Chinese under the 255 bytes that file systems allow. */
const MAX_PART_LENGTH = 27;

/** A name such as `LegalCo-法律-知识教案` that is never a path, a device, a hidden folder or an option. */
export function folderName(parts: string[]): string {
  return parts
    .map((part) => filenamify(part, { replacement: '_', maxLength: MAX_PART_LENGTH }))
    .join('-')
    .replace(/^[-.~\s]+/, '_');
}

/** Throws unless `customer`'s project may go in `folder`. */
export function checkFolder(folder: string, customer: string | null): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Problem({
      zh: `${folder} 是文件，不是文件夹。请另选一个文件夹。`,
      en: `${folder} is a file, not a folder. Choose another folder.`,
    });
  }
  if (!relative(folder, homedir()) || !relative(join(folder, '.claude'), claudeFolder())) {
    throw new Problem({
      zh: `${folder} 里的 Claude Code 设置会影响所有项目。请为这个项目单独选一个文件夹。`,
      en: `Claude Code settings in ${folder} would apply to every project. Choose a folder for this one alone.`,
    });
  }
  const owner = (projectIn(folder) ?? readProject(folder))?.customer;
  if (owner && nameKey(owner) !== nameKey(customer ?? '')) {
    throw new Problem({
      zh: `${folder} 属于甲方“${owner}”的项目（见它或上级文件夹的 .env）。请另选一个文件夹。`,
      en: `${folder} is part of a project for "${owner}" (see the .env in or above it). Choose another folder.`,
    });
  }
}

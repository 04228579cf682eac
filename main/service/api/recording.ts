import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { domainSpellings, lineSpellings, spells } from '../../briefing/labels.ts';
import { isReachable, samplesFolder } from '../../lessons/catalog.ts';
import { NewLessonSchema } from '../../lessons/new-lesson.ts';
import { withLock } from '../../platform/lock.ts';
import { Problem } from '../../platform/problem.ts';
import { documentsFolder } from '../../settings/settings.ts';
import type { Parts } from '../parts.ts';
import { ownLesson } from './lessons.ts';
import { method, text } from './method.ts';

/** A label's proper name. One that the rules do not know would keep the lesson out of every briefing. */
function properName(label: string | null | undefined, spellingsByName: [string, string[]][]): string | null {
  if (!label) return null;
  const [name] = spellingsByName.find(([, spellings]) => spells(spellings, label)) ?? [];
  if (name) return name;
  const names = spellingsByName.map(([known]) => known).join(', ');
  throw new Problem({
    zh: `不认识“${label}”，可选：${names}。`,
    en: `"${label}" is not known. Choose from: ${names}.`,
  });
}

/** A PM who has only the samples gets a lesson folder of their own. */
async function recordingFolder(parts: Parts, chosen: string | undefined): Promise<string> {
  const { lessonFolders } = await parts.settings();
  const folder = chosen ?? lessonFolders[0];
  if (folder === undefined) {
    const { saveSettings } = await import('../../settings/save.ts');
    const own = join(documentsFolder(), 'lessons');
    mkdirSync(own, { recursive: true });
    await saveSettings(parts.home, { lessonFolders: [own] });
    return own;
  }
  if (lessonFolders.includes(folder) && (await isReachable(folder))) return folder;
  throw new Problem({
    zh: `${folder} 现在打不开，或不是教训文件夹。请检查网络和设置后重试。`,
    en: `${folder} cannot be reached, or is not a lesson folder. Check the network and Settings, then try again.`,
  });
}

async function makeSearchable(parts: Parts): Promise<void> {
  await parts.context();
  await parts.library.updateKeywords();
}

export const recordingMethods = {
  /** Returns the new file's path. */
  addLesson: method(
    v.object({ ...NewLessonSchema.entries, folder: v.optional(text) }),
    async (parts, lesson) => {
      const { rules, directory } = await parts.context();
      const labels = {
        category: properName(
          lesson.category,
          rules.lines.map((line) => [line.category, lineSpellings(line)]),
        ),
        domain: properName(
          lesson.domain,
          rules.domains.map((domain) => [domain.name, domainSpellings(domain)]),
        ),
        customer: directory.byName(lesson.customer ?? '')?.customer ?? lesson.customer,
      };
      const folder = await recordingFolder(parts, lesson.folder);
      const { writeLesson } = await import('../../lessons/record.ts');
      const path = await withLock(parts.home, 'lessons', () => writeLesson(folder, { ...lesson, ...labels }));
      await makeSearchable(parts);
      return path;
    },
    ['lessons', 'settings'],
  ),

  retireLesson: method(
    v.object({ path: text, retired: v.boolean() }),
    async (parts, { path, retired }) => {
      if ((await ownLesson(parts, path)).folder === samplesFolder()) {
        throw new Problem({
          zh: '示例不能修改，可以隐藏它。',
          en: 'A sample cannot be changed. Hide it instead.',
        });
      }
      const { setRetired } = await import('../../lessons/record.ts');
      setRetired(path, retired);
      await makeSearchable(parts);
    },
    ['lessons'],
  ),
};

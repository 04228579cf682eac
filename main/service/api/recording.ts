import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import type { CustomerDirectory } from '../../customers/directory.ts';
import type { Rules } from '../../intent/rules-schema.ts';
import { meansNobody } from '../../lessons/extract/names.ts';
import { isReachable } from '../../lessons/folders.ts';
import { domainNamed, lineNamed } from '../../lessons/labels.ts';
import { lessonsIn } from '../../lessons/index/read.ts';
import { NewLessonSchema, type NewLesson } from '../../lessons/new-lesson.ts';
import { describeReaders, readersOf } from '../../lessons/readers.ts';
import type { Draft } from '../../lessons/record.ts';
import { onDrive } from '../../platform/drive.ts';
import { withLock } from '../../platform/lock.ts';
import { Problem } from '../../platform/problem.ts';
import { NO_SCOPE } from '../../scope/scope.ts';
import { documentsFolder } from '../../settings/settings.ts';
import type { Parts } from '../parts.ts';
import { decide, fullName } from './deciding.ts';
import { method, text } from './method.ts';
import { lessonsLike } from './searching.ts';

const SIMILAR = 4;
/** Below this, a lesson is merely the least unlike. */
const SIMILAR_SCORE = 0.45;

/** A label that the rules do not know would keep the lesson out of every briefing. */
function unknownLabel(label: string, known: string[]): never {
  throw new Problem({
    zh: `不认识“${label}”，可选：${known.join(', ')}。`,
    en: `"${label}" is not known. Choose from: ${known.join(', ')}.`,
  });
}

/** The registry names of the customers in a typed field, such as `华岳, 康屿医疗`. */
export function customersIn(typed: string, directory: CustomerDirectory): string[] {
  const names =
    directory.holdersOf(typed).length > 0
      ? [typed]
      : typed.split(/\s*(?:[，、|;；/]|,(?!\s*(?:inc|ltd|llc)\b))\s*/i);
  const isSomebody = (name: string) => directory.holdersOf(name).length > 0 || !meansNobody(name);
  return names.filter(isSomebody).map((name) => fullName(name, directory));
}

/** The rules' own names for a typed line and domain. */
export function labelsOf({ category, domain }: Pick<NewLesson, 'category' | 'domain'>, rules: Rules) {
  return {
    category:
      category &&
      (lineNamed(category, rules)?.category ??
        unknownLabel(
          category,
          rules.lines.map((line) => line.category),
        )),
    domain:
      domain &&
      (domainNamed(domain, rules)?.name ??
        unknownLabel(
          domain,
          rules.domains.map(({ name }) => name),
        )),
  };
}

async function draftOf(parts: Parts, { customer, ...lesson }: NewLesson): Promise<Draft> {
  const { rules, directory } = await parts.context();
  const customers = [...new Set(customersIn(customer ?? '', directory))];
  return { ...lesson, ...labelsOf(lesson, rules), customers };
}

/** A PM who has only the samples gets a lesson folder of their own. */
async function recordingFolder(parts: Parts, chosen: string | undefined): Promise<string> {
  const { lessonFolders } = await parts.settings();
  const folder = chosen ?? lessonFolders[0];
  if (folder === undefined) {
    const { saveSettings } = await import('../../settings/save.ts');
    const own = join(documentsFolder(), 'lessons');
    await onDrive(own, () => mkdir(own, { recursive: true }));
    await saveSettings(parts.home, { lessonFolders: [own] });
    return own;
  }
  if (lessonFolders.includes(folder) && (await isReachable(folder))) return folder;
  throw new Problem({
    zh: `${folder} 现在打不开，或不是教训文件夹。请检查网络和设置后重试。`,
    en: `${folder} cannot be reached, or is not a lesson folder. Check the network and Settings, then try again.`,
  });
}

export const recordingMethods = {
  /** Who would get a lesson, and the lessons that they have already which are like it. Writes nothing. */
  previewLesson: method(NewLessonSchema, async (parts, lesson) => {
    const draft = await draftOf(parts, lesson);
    const scope = { ...NO_SCOPE, customer: draft.customers[0] ?? null };
    const { lessons } = await lessonsLike(
      parts,
      `${draft.title}\n${draft.happened}\n${draft.next}`,
      scope,
      SIMILAR,
    );
    const { foreseen } = await import('../../lessons/record.ts');
    const readers = readersOf(foreseen(draft, parts.library.index, (await parts.context()).rules), draft);
    return {
      readers,
      inWords: describeReaders(readers),
      similar: lessons.filter(({ score }) => score >= SIMILAR_SCORE),
    };
  }),

  /** Returns the new file's path, and who gets it. */
  addLesson: method(
    v.object({ ...NewLessonSchema.entries, folder: v.optional(text) }),
    async (parts, { folder: chosen, ...lesson }) => {
      const draft = await draftOf(parts, lesson);
      const folder = await recordingFolder(parts, chosen);
      const { writeLesson } = await import('../../lessons/record.ts');
      const path = await withLock(parts.home, 'lessons', () => writeLesson(folder, draft));
      await parts.context();
      await parts.library.updateKeywords();
      // The name may once have been another company's, but the PM has just said whose the lesson is.
      const isInDoubt = lessonsIn(parts.library.index, path).some(
        ({ owner }) => owner.doubt && owner.evidence === 'frontMatter',
      );
      if (isInDoubt) await decide(parts, { path, customers: draft.customers });
      const readers = readersOf(lessonsIn(parts.library.index, path), draft);
      return { path, readers, inWords: describeReaders(readers) };
    },
    ['lessons', 'settings'],
  ),
};

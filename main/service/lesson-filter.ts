import * as v from 'valibot';
import { customerSpellings, domainSpellings, lineSpellings, mayShow, spells } from '../briefing/labels.ts';
import type { Context } from '../briefing/reader.ts';
import { nameKey } from '../customers/directory.ts';
import { foldersOf } from '../lessons/catalog.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Mark } from '../lessons/marks.ts';
import { text } from './api/method.ts';

export const LessonFilterSchema = v.object({
  category: v.optional(text),
  domain: v.optional(text),
  customer: v.optional(text),
  folder: v.optional(text),
  /** Only what a briefing for this customer (or, if empty, for no customer) may show. */
  audience: v.optional(text),
});

/** Whether a lesson passes the filter, however its front matter spells the labels. */
export function lessonFilter(
  { category, domain, customer, folder, audience }: v.InferOutput<typeof LessonFilterSchema>,
  { settings, rules, directory }: Context,
  marks: Map<string, Mark>,
): (lesson: Lesson) => boolean {
  const spellingsOf = (label = '', known: string[][]) =>
    known.find((all) => spells(all, label)) ?? [nameKey(label)];
  const categories = spellingsOf(category, rules.lines.map(lineSpellings));
  const domains = spellingsOf(domain, rules.domains.map(domainSpellings));
  const customers = customerSpellings(customer ?? null, directory);
  const readers = customerSpellings(audience ?? null, directory);
  const folders = foldersOf(settings).filter((path) => !folder || path === folder);
  return (lesson) =>
    folders.includes(lesson.folder) &&
    (!category || spells(categories, lesson.category)) &&
    (!domain || spells(domains, lesson.domain)) &&
    (!customer || lesson.customers.some((name) => spells(customers, name))) &&
    (audience === undefined || (mayShow(lesson, readers) && !marks.get(lesson.path)?.hidden));
}

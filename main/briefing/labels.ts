import { nameKey, type CustomerDirectory } from '../customers/directory.ts';
import type { Domain, Line } from '../intent/rules-schema.ts';
import type { Lesson } from '../lessons/lesson.ts';

const NUMERALS = '一二三四五六七八九';

const keysOf = (names: (string | undefined)[]) => names.flatMap((name) => (name ? nameKey(name) : []));

/** How people write a line in front matter or on a command line: 二, 2, 第二类, 知识教案, 教案. */
export function lineSpellings({ category, name, shortName, englishName, skill, phrases }: Line): string[] {
  const digit = NUMERALS.includes(category) ? String(NUMERALS.indexOf(category) + 1) : category;
  const numbered = [category, digit].flatMap((number) => [number, `第${number}类`, `${number}类`]);
  return keysOf([...numbered, name, shortName, englishName, skill, ...phrases]);
}

export function domainSpellings({ name, englishName, keywords }: Domain): string[] {
  return keysOf([name, `${name}领域`, englishName, ...keywords]);
}

export function customerSpellings(name: string | null, directory: CustomerDirectory): string[] {
  const known = directory.byName(name ?? '');
  if (!known) return keysOf([name ?? undefined]);
  // An alias that is also another customer's name belongs to that customer.
  const own = known.aliases.filter((alias) => directory.byName(alias)?.customer === known.customer);
  return keysOf([known.customer, ...own]);
}

export const spells = (spellings: string[], label: string | null) =>
  label !== null && spellings.includes(nameKey(label));

/** Whether a lesson may be shown in the project of the customer with these spellings (none for no customer). */
export function mayShow(lesson: Lesson, customer: string[]): boolean {
  const isOpen = lesson.shared || lesson.customers.length === 0;
  return !lesson.retired && (isOpen || lesson.customers.some((name) => spells(customer, name)));
}

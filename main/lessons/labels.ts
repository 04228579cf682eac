import { nameKey } from '../customers/name-finder.ts';
import type { Domain, Line, Rules } from '../intent/rules-schema.ts';

const NUMERALS = '一二三四五六七八九';

const keysOf = (names: (string | undefined)[]) => names.flatMap((name) => (name ? nameKey(name) : []));

/** How people write a line in front matter or on a command line: 二, 2, 第二类, 知识教案, 教案. */
function lineSpellings({ category, name, shortName, englishName, skill, phrases }: Line): string[] {
  const digit = NUMERALS.includes(category) ? String(NUMERALS.indexOf(category) + 1) : category;
  const numbered = [category, digit].flatMap((number) => [number, `第${number}类`, `${number}类`]);
  return keysOf([...numbered, name, shortName, englishName, skill, ...phrases]);
}

function domainSpellings({ name, englishName, keywords }: Domain): string[] {
  return keysOf([name, `${name}领域`, englishName, ...keywords]);
}

export const lineNamed = (label: string, { lines }: Rules) =>
  lines.find((line) => lineSpellings(line).includes(nameKey(label)));

export const domainNamed = (label: string, { domains }: Rules) =>
  domains.find((domain) => domainSpellings(domain).includes(nameKey(label)));

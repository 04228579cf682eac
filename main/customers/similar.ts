import { distance } from 'fastest-levenshtein';
import { fold } from '../platform/fold.ts';
import type { Customer, CustomerDirectory } from './directory.ts';

const MAX_SIMILAR = 3;

/** Places, trades and legal forms: the parts of a company's name that do not tell it from another. */
const PLACE = /^(?:中国|北京|上海|天津|重庆|深圳|广州|杭州|南京|苏州|成都|武汉|西安|合肥|香港|.{2}省)市?/;
const CHINESE_TAIL =
  /(?:有限|责任|股份|公司|集团|控股|科技|技术|信息|网络|智能|数据|软件|研究院|实验室|律师|事务所|律所|金融|银行|证券|保险|资本|医疗|医院|医药|农业|工程|教育)+$/;
const LATIN_TAIL =
  /(?:[ ,.]+(?:inc|ltd|llc|co|corp|corporation|company|limited|gmbh|group|holdings|tech|technology|technologies|labs?|ai))+\.?$/;

const isLatin = (text: string) => /^[a-z0-9]*$/.test(text);

interface Name {
  /** What tells it from other companies. */
  core: string;
  /** The core, or four characters from its start: two are too few to tell a typo from another name. */
  stem: string;
}

// Ranges, not Unicode properties, which take a cold hook milliseconds to compile.
const lettersOf = (text: string) => text.replace(/[^a-z0-9\u00c0-\u1fff\u3040-\ud7af]/g, '');

function nameOf(text: string): Name {
  const whole = fold(text)
    .trim()
    .replace(/\(.*?\)/g, '');
  const bare = whole.replace(LATIN_TAIL, '').replace(CHINESE_TAIL, '');
  const core = [bare.replace(PLACE, ''), bare].find((part) => part.length >= 2) ?? whole;
  const start = whole.indexOf(core);
  return { core: lettersOf(core), stem: lettersOf(core.length === 2 ? whole.slice(start, start + 4) : core) };
}

function nameLikeness(a: Name, b: Name): number {
  const sharesCharacter = a.core[0] === b.core[0] || a.core[1] === b.core[1];
  return likeness(a.core, b.core) || (sharesCharacter ? likeness(a.stem, b.stem) / 2 : 0);
}

/** From 1 for the same core down to 0 for unrelated ones. */
function likeness(a: string, b: string): number {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short === long) return short ? 1 : 0;
  // A Chinese character says about as much as two letters.
  const weight = short.length * (isLatin(short) ? 1 : 2);
  const contained = isLatin(short) ? long.startsWith(short) || long.endsWith(short) : long.includes(short);
  if (contained && weight >= 4) return short.length / long.length;

  const typosAllowed = weight >= 12 ? 2 : weight >= 5 ? 1 : 0;
  if (typosAllowed === 0 || long.length - short.length > typosAllowed) return 0;
  const edits = distance(short, long);
  const typos = edits === 2 && isSwap(short, long) ? 1 : edits;
  return typos <= typosAllowed ? 1 - typos / long.length : 0;
}

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** Every similar name holds one of these, which spares the hook from comparing thousands that do not. */
function fragmentsOf({ core, stem }: Name): RegExp {
  const size = isLatin(core) && core.length >= 7 ? 3 : 2;
  const fragments = Array.from({ length: Math.max(1, core.length - size + 1) }, (_, at) =>
    core.slice(at, at + size),
  );
  if (core.length <= 3 && stem.length >= 3) fragments.push(`${stem[0]}.${stem[2]}`, stem.slice(1));
  return new RegExp(fragments.join('|'));
}

/** Known customers that `name` may be another spelling of, likeliest first. */
export function similarCustomers(name: string, directory: CustomerDirectory): Customer[] {
  const wanted = nameOf(name);
  const itself = directory.byName(name);
  return directory
    .matching(fragmentsOf(wanted))
    .map((known) => ({
      known,
      score: Math.max(
        ...[known.customer, ...known.aliases].map((other) => nameLikeness(wanted, nameOf(other))),
      ),
    }))
    .filter(({ known, score }) => score > 0 && known !== itself)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_SIMILAR)
    .map(({ known }) => known);
}

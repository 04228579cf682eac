// What a file's path, and the files around it, say about it.
import { basename, dirname, extname, relative, sep } from 'node:path';
import { fold } from '../../platform/fold.ts';
import { isTeam, TEAM, type Owner, type Source } from '../lesson.ts';
import { isNameLike } from './company-words.ts';
import { dateIn } from './dates.ts';
import { projectNumbersIn, type Holder, type Names } from './names.ts';
import { narrowed } from './narrowing.ts';
import { isVoidLabel } from './standing.ts';
import { EXPORT_ID, olderVersions, originalOf } from './versions.ts';

const HOLDS_CUSTOMERS = /客户|甲方|customers?|clients?|accounts/;

export interface Place {
  /** The folders below the lesson folder, and the file's name without its extension. */
  labels: string[];
  owner: Owner;
  isSuperseded: boolean;
  /** The file of which this one is named as a copy. */
  original?: string;
  date: string | null;
}

type Listed = Pick<Source, 'path' | 'folder'>;

/** Without its extension, and the id that a wiki's export adds. */
export const nameOf = (path: string) => basename(path, extname(path)).replace(EXPORT_ID, '');

function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return [...groups.values()];
}

const foldersAbove = ({ path, folder }: Listed): string[] =>
  dirname(path) === folder ? [] : [...foldersAbove({ path: dirname(path), folder }), dirname(path)];

const labelsOf = (file: Listed) => [...foldersAbove(file).map((path) => basename(path)), nameOf(file.path)];

/** The files and folders that stand beside customers' own, for companies that the registry lacks. */
export function companiesBeside(files: Listed[], names: Names): Map<string, string> {
  const companies = new Map<string, string>();
  const isNamed = (label: string) => names.ownerIn(label, 'folder') !== undefined;
  const folders = new Set(files.flatMap(foldersAbove));
  const holdNamed = new Set([
    ...files.filter(({ path }) => isNamed(nameOf(path))).flatMap(foldersAbove),
    ...[...folders].filter((path) => isNamed(basename(path))).map((path) => dirname(path)),
  ]);

  for (const siblings of groupBy(folders, dirname)) {
    const others = siblings.filter((path) => !isNamed(basename(path)));
    const named = siblings.length - others.length;
    for (const path of others) {
      const isAmongCustomers = HOLDS_CUSTOMERS.test(fold(basename(dirname(path))));
      const words = named > 0 || isAmongCustomers ? names.unknownWordsOf(basename(path)) : '';
      const isLikely = isAmongCustomers || named >= 2 * others.length || isNameLike(words);
      if (words && isLikely && (isAmongCustomers || !holdNamed.has(path))) companies.set(path, words);
    }
  }
  for (const siblings of groupBy(files, ({ path }) => dirname(path))) {
    const found = names.besideCustomers(siblings.map(({ path }) => nameOf(path)));
    siblings.forEach(({ path }, at) => found[at] && companies.set(path, found[at]));
  }
  return companies;
}

/** Names that only paths give: those of such companies, and a project's number beside its customer's name. */
export function namesInPaths(
  files: Listed[],
  companies: Map<string, string>,
  names: Names,
): Map<string, Holder> {
  const found = new Map<string, Holder>();
  const learn = (name: string, customer: string) => {
    const earlier = found.get(name);
    const isShared = earlier && !('customer' in earlier && earlier.customer === customer);
    found.set(name, isShared ? { doubt: 'sharedName' } : { customer });
  };
  for (const company of companies.values()) if (isNameLike(company)) learn(company, company);
  for (const label of new Set(files.flatMap(labelsOf))) {
    const { customers: [customer] = [], doubt } = names.ownerIn(label, 'folder') ?? {};
    if (customer && !doubt) for (const number of projectNumbersIn(label)) learn(number, customer);
    const company = doubt === 'unknownProject' && names.unknownWordsOf(label);
    if (company && isNameLike(company))
      for (const name of [company, ...projectNumbersIn(label)]) learn(name, company);
  }
  return new Map([...found].filter(([name]) => !names.has(name)));
}

/** Each file's place. `decided` gives the owners that a PM has set for folders. */
export function placesOf(
  files: Listed[],
  companies: Map<string, string>,
  decided: Map<string, Owner>,
  names: Names,
): Map<string, Place> {
  const ownerByLabel = (path: string, label: string, evidence: 'folder' | 'fileName') => {
    const company = companies.get(path);
    return company ? names.ownerStated(company, 'besideCustomers') : names.ownerIn(label, evidence);
  };
  const owners = new Map<string, Owner>();
  const ownerOfFolder = (path: string, top: string): Owner => {
    const stated = decided.get(path);
    // A folder that is said to be the team's may still hold a customer's papers.
    if (stated) return isTeam(stated) ? TEAM : stated;
    const owner =
      owners.get(path) ??
      (path === top
        ? // A lesson folder may itself lie in a customer's.
          names.customersIn(top.split(sep), 'folder').reduce(narrowed, TEAM)
        : narrowed(ownerOfFolder(dirname(path), top), ownerByLabel(path, basename(path), 'folder')));
    owners.set(path, owner);
    return owner;
  };

  const paths = new Set(files.map(({ path }) => path));
  const older = olderVersions([...paths]);
  return new Map(
    files.map((file): [string, Place] => {
      const { path, folder } = file;
      const labels = labelsOf(file);
      const place = {
        labels,
        owner: narrowed(ownerOfFolder(dirname(path), folder), ownerByLabel(path, nameOf(path), 'fileName')),
        isSuperseded: older.has(path) || labels.some(isVoidLabel),
        original: originalOf(path, paths),
        date: dateIn(nameOf(path)) ?? dateIn(relative(folder, dirname(path))),
      };
      return [path, place];
    }),
  );
}

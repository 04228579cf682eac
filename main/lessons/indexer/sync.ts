import { parse } from 'node:path';
import { nameKey } from '../../customers/name-finder.ts';
import { NameHistory } from '../../customers/name-history.ts';
import type { Document } from '../../documents/document.ts';
import { readDocument } from '../../documents/formats.ts';
import type { Rules } from '../../intent/rules-schema.ts';
import { digest } from '../../platform/digest.ts';
import { stampOf } from '../../platform/edited-file.ts';
import { isInside } from '../../platform/paths.ts';
import { explain, Problem, type Words } from '../../platform/problem.ts';
import { today } from '../../platform/today.ts';
import { Decisions } from '../decisions.ts';
import { extract, type Extracted } from '../extract/extract.ts';
import { nameOf } from '../extract/places.ts';
import type { LessonIndex } from '../index/database.ts';
import { basisOf, countOf, lessonsIn, treeAt, unreadFiles, type Basis } from '../index/read.ts';
import * as write from '../index/write.ts';
import { Marks } from '../marks.ts';
import { isAt } from '../statements.ts';
import { contentOf, followFiles } from './anchors.ts';
import { scanFolder, type Scan } from './scan.ts';
import { Surroundings } from './surroundings.ts';

const MAX_PASSAGES = 200_000;
/** Files are committed in batches, so that lessons come in while a large folder is read. */
const BATCH_MS = 250;
/** With more names changed than this, it is quicker to work everything out again than to look for them. */
const MAX_CHANGED_NAMES = 100;

const FULL: Words = {
  zh: `教训库已达 ${MAX_PASSAGES} 个片段的上限，请移走不需要的文件。`,
  en: `The library has reached its limit of ${MAX_PASSAGES} passages. Remove files that are not needed.`,
};

export interface SyncRequest {
  home: string;
  folders: string[];
  rules: Rules;
  registryPath: string;
  /** Files that were being read when the indexer ended. They go last, so that the rest need not wait. */
  suspects: string[];
  /** Files that ended it twice, and what to say of each. */
  fatal: Record<string, Words>;
}

export type SyncResult = Omit<Scan, 'files'> & { changed: number };

export interface Watcher {
  /** Awaited before a file is parsed, so that a crash can be laid at its door. */
  onReading(path: string): Promise<void>;
  onProgress(done: number, total: number): void;
}

type File = write.KnownFile & { isParsed: boolean };
type Read = { file: write.KnownFile } & ({ tree: Document; found: Extracted } | { problem: Words });

/** Makes the index match the files in the folders. Safe to interrupt. */
export async function syncIndex(
  index: LessonIndex,
  request: SyncRequest,
  watcher: Watcher,
): Promise<SyncResult> {
  const { home, folders, rules } = request;
  const known = new Map(write.knownFiles(index).map((file) => [file.path, file]));
  const { files, ...scan } = await listFiles(request, known);
  const decided = new Decisions(home).read();
  const { registry, customers: identities } = new NameHistory(home).read();
  const marks = new Marks(home).all();
  const month = today().slice(0, 7);
  // Most passes find the files as they were. If the last that did had all else the same too, nothing can be due.
  const inputs = digest(JSON.stringify([folders, decided, registry, identities, marks, rules, month]));
  const isUntouched = files.size === known.size && [...files.values()].every(({ isParsed }) => isParsed);
  if (isUntouched && index.fact('settled') === inputs) return { ...scan, changed: 0 };

  const around = new Surroundings([...files.values()], identities, decided, rules);

  // Topics follow the rules, and age follows the month. Neither bears on who may see a lesson.
  const harmless = digest(JSON.stringify([rules.lines, rules.domains, month]));
  const pinnedFiles = marks.filter(({ key, pins }) => !key && pins.length > 0);
  const isPinned = (file: write.KnownFile) => pinnedFiles.some((mark) => isAt(mark, file));
  const keysIn = write.keysByFile(
    index,
    decided.decisions.flatMap(({ key }) => key ?? []),
  );
  const ownershipOf = (file: write.KnownFile) => {
    const original = files.get(around.placeOf(file.path).original ?? '');
    const setting = around.of(file, (key) => keysIn.get(file.path)?.includes(key) ?? false);
    return digest(JSON.stringify([setting, original?.fingerprint, original && decided.revision]));
  };
  const settingOf = (file: write.KnownFile) => `${ownershipOf(file)} ${harmless} ${isPinned(file)}`;
  const gone = [...known.keys()].filter((path) => !files.has(path));
  const names = JSON.stringify([...around.names.byName]);
  const renamed = withChangedNames(index, names);
  const due = [...files.values()].filter(
    (file) => !file.isParsed || renamed.has(file.path) || file.setting !== settingOf(file),
  );
  const setBasis = (covered: string[], decisions = decided.revision) => {
    const basis: Basis = { folders: covered, registry, decisions };
    index.setFact('basis', JSON.stringify(basis));
  };
  index.transaction(() => {
    const reowned = due.filter(
      (file) => file.content && (renamed.has(file.path) || !file.setting.startsWith(ownershipOf(file))),
    );
    for (const { path } of reowned) write.withhold(index, path);
    for (const path of gone) write.removeDocument(index, path);
    index.setFact('settled', '');
    index.setFact('names', names);
    index.setFact('identities', JSON.stringify(identities));
    // A new file may be in a customer's folder that was renamed, which shows only once all have been read.
    const isUndecided = around.hasLostCustomer && due.some(({ path }) => !known.has(path));
    setBasis(reowned.length > 0 ? [] : basisOf(index).folders, isUndecided ? -1 : decided.revision);
  });

  let [done, room] = [0, MAX_PASSAGES - countOf(index, 'passages')];
  const store = ({ file, ...read }: Read) => {
    room += write.removeDocument(index, file.path);
    if ('found' in read)
      keysIn.set(
        file.path,
        read.found.lessons.map(({ key }) => key),
      );
    const stored = { ...file, setting: settingOf(file) };
    if ('problem' in read) return write.storeUnread(index, stored, read.problem);
    if (room <= 0) return write.storeUnread(index, { ...stored, fingerprint: '' }, FULL);
    write.storeDocument(index, stored, nameOf(file.path), read.tree, read.found);
    room -= read.found.passages.length;
  };
  // A copy is compared with its original, so it waits for that to be stored.
  const isCopy = ({ path }: File) => around.placeOf(path).original !== undefined;
  const turnOf = (file: File) => (request.suspects.includes(file.path) ? 2 : Number(isCopy(file)));
  const unread = new Map(unreadFiles(index, -1).map(({ path, reason }) => [path, reason]));
  for (const group of [0, 1, 2].map((turn) => due.filter((file) => turnOf(file) === turn))) {
    const batch: Read[] = [];
    let since = performance.now();
    for (const file of group) {
      await watcher.onReading(file.path);
      const refusal = request.fatal[file.path] ?? (file.isParsed ? unread.get(file.path) : undefined);
      batch.push(await readFile(index, file, { around, isPinned }, refusal));
      if (performance.now() - since < BATCH_MS && file !== group.at(-1)) continue;
      done += batch.length;
      index.transaction(() => batch.splice(0).forEach(store));
      watcher.onProgress(done, due.length);
      since = performance.now();
    }
  }

  const changed = gone.length + due.length;
  if (await followFiles(home, { before: [...known.values()], after: write.knownFiles(index) }))
    return { ...(await syncIndex(index, request, watcher)), changed };
  index.transaction(() => {
    setBasis(folders);
    if (changed > 0) write.dropSpareTexts(index);
    else index.setFact('settled', inputs);
  });
  return { ...scan, changed };
}

/** The registry, or a copy or backup beside it. It lists every customer with its token, and teaches nothing. */
function isRegistry(path: string, registryPath: string): boolean {
  const { dir, name, ext } = parse(registryPath.toLowerCase());
  const file = parse(path.toLowerCase());
  return (
    file.dir === dir &&
    file.ext === ext &&
    file.name.startsWith(name) &&
    !/^\p{L}/u.test(file.name.slice(name.length).replace(/^的?(?:副本|冲突)/, ''))
  );
}

/** The files on disk, and those that the index has from folders that cannot be reached. */
async function listFiles({ folders, registryPath }: SyncRequest, known: Map<string, write.KnownFile>) {
  const result: Omit<Scan, 'files'> = { listed: [], unreachable: [], links: [] };
  const files = new Map<string, File>();
  for (const folder of folders) {
    const scan = await scanFolder(folder);
    for (const [path, stats] of scan.files) {
      if (isRegistry(path, registryPath)) continue;
      const { fingerprint, content = '', setting = '', folder: before } = known.get(path) ?? {};
      const isParsed = fingerprint === stampOf(stats) && before === folder;
      files.set(path, { path, folder, fingerprint: stampOf(stats), content, setting, isParsed });
    }
    for (const file of scan.unreachable.length > 0 ? known.values() : []) {
      const isOutOfReach =
        file.folder === folder && scan.unreachable.some(({ path }) => isInside(path, file.path));
      if (isOutOfReach) files.set(file.path, { ...file, isParsed: true });
    }
    result.listed.push(...scan.listed);
    result.unreachable.push(...scan.unreachable);
    result.links.push(...scan.links);
  }
  return { ...result, files };
}

/** The files that hold a name whose holder has changed since the last pass. */
function withChangedNames(index: LessonIndex, names: string): Set<string> {
  const stored = index.fact('names') ?? '[]';
  if (stored === names) return new Set();
  const entriesOf = (json: string) =>
    new Map((JSON.parse(json) as [string, unknown][]).map((entry) => [JSON.stringify(entry), entry[0]]));
  const [before, now] = [entriesOf(stored), entriesOf(names)];
  const changed = [...before, ...now].flatMap(([entry, name]) =>
    before.has(entry) && now.has(entry) ? [] : nameKey(name),
  );
  const paths = new Set<string>();
  for (const { path, tree } of changed.length > 0 ? write.allTrees(index) : []) {
    const text = changed.length > MAX_CHANGED_NAMES ? undefined : nameKey(path + tree);
    if (text === undefined || changed.some((name) => text.includes(name))) paths.add(path);
  }
  return paths;
}

async function readFile(
  index: LessonIndex,
  { isParsed, ...known }: File,
  { around, isPinned }: { around: Surroundings; isPinned: (file: write.KnownFile) => boolean },
  refusal?: Words,
): Promise<Read> {
  if (refusal) return { file: known, problem: refusal };
  try {
    const tree = (isParsed ? treeAt(index, known.path) : undefined) ?? (await readDocument(known.path));
    const file = { ...known, content: contentOf(tree) };
    const setting = around.of(file, () => true);
    const originals = setting.place.original ? lessonsIn(index, setting.place.original) : [];
    const original = Object.fromEntries(originals.map(({ key, standing }) => [key, standing]));
    return {
      file,
      tree,
      found: extract(tree, { ...setting, original, isPinned: isPinned(file) }, around.names),
    };
  } catch (error) {
    // A file that is merely locked gets no fingerprint, so that the next pass tries it again.
    return {
      file: error instanceof Problem ? known : { ...known, fingerprint: '' },
      problem: explain(error),
    };
  }
}

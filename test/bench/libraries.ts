import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseLesson } from '../../main/lessons/markdown.ts';
import { cli } from '../support/processes.ts';
import { CHECKOUT, createSandbox } from '../support/sandbox.ts';

export const TEAM_LESSONS = join(CHECKOUT, 'test/data/lessons');
const REGISTRY = join(CHECKOUT, 'test/data/intents/customer_bases.csv');
const SECTIONS_PER_FILE = 10;
const SECTION_LENGTH = 120;

export function seededRandom(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** A sandbox under `.cache/bench`, kept so that a library is embedded once. */
export function keptSandbox(name, config = {}) {
  const sandbox = createSandbox(join(CHECKOUT, '.cache/bench', name));
  const folder = join(sandbox.user, 'lessons');
  const reconfigure = (changes = {}) =>
    sandbox.configure({
      lessonFolders: [folder],
      registry: REGISTRY,
      setupDone: true,
      ...config,
      ...changes,
    });
  reconfigure();
  for (const suffix of ['', '-wal', '-shm'])
    rmSync(join(sandbox.home, `history.db${suffix}`), { force: true });
  return { ...sandbox, folder, reconfigure };
}

export async function index(sandbox) {
  const { code, stderr } = await cli(sandbox, ['index']);
  if (code !== 0) throw new Error(stderr);
}

function sentencesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .sort((a, b) => (a < b ? -1 : 1))
    .flatMap((name) => parseLesson(readFileSync(join(folder, name), 'utf8')).passages)
    .flatMap(({ text }) => text.match(/[\p{L}\p{N}，、 ]{12,90}[。；]/gu) ?? []);
}

/** Makes distinct sections out of real sentences: one in five from the team's lessons, the rest from the notes. */
function sectionMaker(data, seed = 1) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const lessons = sentencesIn(TEAM_LESSONS);
  const notes = data ? sentencesIn(join(data, 'notes')) : lessons;
  const section = () => {
    const pool = random() < 0.2 ? lessons : notes;
    let text = '';
    while (text.length < SECTION_LENGTH) text += pick(pool);
    return `## ${pick(pool).slice(0, 12)}\n\n${text}\n`;
  };
  const labels = () =>
    `---\ncategory: ${pick(['一', '二', '三'])}\ndomain: ${pick(['金融', '法律', '医疗', '工程', '农业'])}\n---\n`;
  const file = () =>
    (random() < 0.5 ? labels() : '') + Array.from({ length: SECTIONS_PER_FILE }, section).join('\n');
  return { section, file };
}

export function writeSections(sandbox, count, data, seed?) {
  const { file } = sectionMaker(data, seed);
  for (let at = 0; at < count / SECTIONS_PER_FILE; at++)
    sandbox.write(join(sandbox.folder, `${at % 50}/${at}.md`), file());
}

/** A library of `count` sections, written but perhaps not yet indexed. */
export function libraryOf(count, data) {
  const sandbox = keptSandbox(`${data ? 'notes' : 'own'}-${count}`);
  if (!existsSync(sandbox.folder)) writeSections(sandbox, count, data);
  return sandbox;
}

/** The labelled registry, padded to `count` customers. */
export function largeRegistry(sandbox, count) {
  const rows = readFileSync(REGISTRY, 'utf8').trimEnd().split(/\r?\n/);
  const random = seededRandom(5);
  const syllable = () => '岚屿栖澄砺曜珩蔚霁骁沐堃钧翊铎晟'[Math.floor(random() * 16)];
  while (rows.length <= count) {
    const name = `${syllable()}${syllable()}${syllable()}${rows.length}`;
    rows.push(`${name}科技有限公司,${name}|Firm${rows.length},Token${rows.length},2026-01-01,`);
  }
  return sandbox.write('customer_bases.csv', rows.join('\n'));
}

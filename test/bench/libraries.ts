import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { FORMATS } from '../support/formats.ts';
import { cli } from '../support/processes.ts';
import { CHECKOUT, createSandbox } from '../support/sandbox.ts';

const SENTENCES = join(CHECKOUT, 'test/data/sentences');
export const REGISTRY = join(CHECKOUT, 'test/data/intents/customer_bases.csv');
export const LESSONS_PER_FILE = 10;
/** Two of them are still one bullet's worth of advice. */
const MAX_SENTENCE_LENGTH = 60;
const CUSTOMERS = ['AgentTrain', '华岳金融', '康屿医疗', '青穗', '拓墨科技', '衡川律所'];
const LINES = ['垂域出题', '知识教案', 'Agent 基准评测'];
const DOMAINS = ['金融', '法律', '医疗', '工程', '农业'];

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
  // One part's history and customers must not weigh on the next.
  forgetConversations(sandbox);
  for (const name of [
    'customer-names',
    'registry-saved',
    'registry-undo',
    'registry-waiting',
    'base-attempts',
  ])
    rmSync(join(sandbox.home, `${name}.json`), { force: true });
  return { ...sandbox, folder, reconfigure };
}

export function forgetConversations({ home }) {
  for (const file of ['history.db', 'history.db-wal', 'history.db-shm', 'suggestions.json'])
    rmSync(join(home, file), { force: true });
}

export async function index(sandbox) {
  const { code, stderr } = await cli(sandbox, ['index']);
  if (code !== 0) throw new Error(stderr);
}

/** The sentences that are labelled `L`, a lesson, or `D`, description. */
function sentencesLabelled(label) {
  return readdirSync(SENTENCES)
    .sort()
    .flatMap((name) => readFileSync(join(SENTENCES, name), 'utf8').split('\n'))
    .filter((line) => line.startsWith(`${label} `) && line.length <= MAX_SENTENCE_LENGTH)
    .map((line) => line.slice(2).replace(/[。.]?$/, '。'));
}

/** Makes retrospectives: an overview, and distinct lessons of two sentences each. One in five is a customer's. */
export function retrospectiveMaker(seed = 1) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const [advice, description] = ['L', 'D'].map(sentencesLabelled);
  return (at) => ({
    folder: random() < 0.2 ? `客户/${pick(CUSTOMERS)}` : `复盘/第${at % 50}组`,
    title: `${pick(DOMAINS)}${pick(LINES)}复盘`,
    sections: [
      { heading: '项目概况', paragraph: Array.from({ length: 3 }, () => pick(description)).join('') },
      {
        heading: '经验教训',
        items: Array.from({ length: LESSONS_PER_FILE }, () => pick(advice) + pick(advice)),
      },
    ],
  });
}

export function writeLessons(sandbox, count, seed?) {
  const make = retrospectiveMaker(seed);
  for (let at = 0; at < count / LESSONS_PER_FILE; at++) {
    const { folder, ...outline } = make(at);
    sandbox.write(join(sandbox.folder, folder, `${at}.md`), FORMATS.md(outline));
  }
}

/** A library of about `count` lessons, written but perhaps not yet indexed. */
export function libraryOf(count) {
  const sandbox = keptSandbox(`lessons-${count}`);
  if (!existsSync(sandbox.folder)) writeLessons(sandbox, count);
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

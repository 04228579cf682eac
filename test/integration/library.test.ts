import {
  closeSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LessonIndex } from '../../main/lessons/index/database.ts';
import { KICK_OFF, lawLesson, teamWith } from '../support/lessons.ts';
import { cli, hook, serve } from '../support/processes.ts';

const finder = (app) => async (query) =>
  (await app.call('search', { query, top: 1000 })).hits.map(({ path }) => basename(path));

test('edits, renames, deletions and new subfolders show without being asked for', async () => {
  const sandbox = teamWith({ 'a.md': 'aardvark' });
  const found = finder(await serve(sandbox));
  sandbox.writeLesson('a.md', 'beaver');
  await expect.poll(() => found('beaver')).toEqual(['a.md']);
  expect(await found('aardvark')).toEqual([]);
  renameSync(join(sandbox.folder, 'a.md'), join(sandbox.folder, 'B.MD'));
  await expect.poll(() => found('beaver')).toEqual(['B.MD']);
  for (const animal of ['camel', 'dingo']) {
    rmSync(join(sandbox.folder, 'new'), { recursive: true, force: true });
    sandbox.writeLesson('new/deep/c.md', animal);
    await expect.poll(() => found(animal)).toEqual(['c.md']);
  }
  rmSync(join(sandbox.folder, 'B.MD'));
  await expect.poll(() => found('beaver')).toEqual([]);
});

test('a checkout that changes 1,000 files is followed whole', async () => {
  const sandbox = teamWith({});
  const checkOut = (word) => {
    for (let at = 0; at < 1000; at++) sandbox.writeLesson(`${at % 20}/${at}.md`, `# ${at}\n${word}`);
  };
  checkOut('before');
  const found = finder(await serve(sandbox));
  checkOut('after');
  await expect.poll(async () => (await found('after')).length).toBe(1000);
  expect(await found('before')).toEqual([]);
});

test('a folder that vanishes keeps its index, is reported, and is watched again on its return', async () => {
  const sandbox = teamWith({ 'a.md': lawLesson('法条版本') });
  const app = await serve(sandbox);
  renameSync(sandbox.folder, `${sandbox.folder}-away`);
  await expect.poll(async () => (await app.call('status')).library.unreachable).toHaveLength(1);
  expect((await hook(sandbox, KICK_OFF)).text).toMatch(/现在打不开[^]*法条版本/);
  renameSync(`${sandbox.folder}-away`, sandbox.folder);
  await expect.poll(async () => (await app.call('status')).library.unreachable).toEqual([]);
  sandbox.writeLesson('b.md', 'beaver');
  await expect.poll(() => finder(app)('beaver')).toEqual(['b.md']);
});

test('an index that has seen many edits scores as a fresh one does', async () => {
  const sandbox = teamWith({
    'a.md': lawLesson('法条版本'),
    'b.md': '# 报销\n贴发票',
    'c.md': '# 团建\n爬山',
  });
  const answer = async () => (await cli(sandbox, ['search', '法条发票', '--json'])).stdout;
  const fresh = await answer();
  sandbox.writeLesson('gone.md', '# 一节\n法条\n'.repeat(200));
  await cli(sandbox, ['index']);
  rmSync(join(sandbox.folder, 'gone.md'));
  expect(await answer()).toBe(fresh);
});

test('a pass that finds the files as they were still follows the registry', async () => {
  const sandbox = teamWith({ '新井/a.md': lawLesson('法条版本'), 'b.md': lawLesson('署名') });
  for (let pass = 0; pass < 3; pass++) await cli(sandbox, ['index']);
  expect((await cli(sandbox, ['brief', KICK_OFF])).stdout).toContain('法条版本');
  await cli(sandbox, ['customers', 'add', '新井']);
  const { stdout } = await cli(sandbox, ['brief', KICK_OFF]);
  expect(stdout).toContain('署名');
  expect(stdout).not.toContain('法条版本');
  expect((await cli(sandbox, ['brief', '我做法律教案，甲方是新井'])).stdout).toContain('法条版本');
});

function inIndex({ home }, work) {
  const index = new LessonIndex(home, 10_000);
  try {
    return work(index);
  } finally {
    index.close();
  }
}

test('the stored term counts are those of FTS5, through any edits', async () => {
  const sandbox = teamWith({});
  const word = fc.constantFrom('法条', '法律', '交付', 'Rubric', '__proto__', 'constructor', '42', 'é');
  const edit = fc.tuple(fc.constantFrom('a.md', 'b.md', 'c.md'), fc.array(word, { maxLength: 4 }));
  for (const [name, words] of fc.sample(edit, { seed: 1, numRuns: 8 })) {
    if (words.length > 0) sandbox.writeLesson(name, lawLesson(words.join(' ')));
    else rmSync(join(sandbox.folder, name), { force: true });
    await cli(sandbox, ['index']);
    const [stored, counted] = inIndex(sandbox, (index) =>
      ['lesson_terms', 'lessons_vocabulary'].map((table) =>
        index.all(`SELECT term, doc FROM ${table} ORDER BY term`),
      ),
    );
    expect(stored).toEqual(counted);
  }
});

test('the index of 0.2.0 is kept with its vectors, and briefs before it has seen a pass', async () => {
  const sandbox = teamWith({ 'a.md': lawLesson('法条版本') }, { model: 'granite-97m' });
  await cli(sandbox, ['index']);
  const vectorsIn = (index) => index.all('SELECT * FROM vectors');
  const [{ text }, vectors] = [await hook(sandbox, KICK_OFF), inIndex(sandbox, vectorsIn)];
  inIndex(sandbox, (index) =>
    index.exec("DROP TABLE lesson_terms; DELETE FROM facts WHERE name = 'settled'; PRAGMA user_version = 2"),
  );
  expect(text).toContain('法条版本');
  expect((await hook(sandbox, KICK_OFF)).text).toBe(text);
  await cli(sandbox, ['index']);
  expect(inIndex(sandbox, (index) => index.column('SELECT setting FROM documents')).join()).not.toMatch(
    / old$/,
  );
  expect(vectors).not.toEqual([]);
  expect(inIndex(sandbox, vectorsIn)).toEqual(vectors);
});

test('doctor finds damage that no search meets', async () => {
  const sandbox = teamWith({ 'a.md': lawLesson('法条版本') });
  for (let pass = 0; pass < 2; pass++) await cli(sandbox, ['index']);
  const [{ page, size }] = inIndex(sandbox, (index) => {
    index.all('PRAGMA wal_checkpoint(TRUNCATE)');
    return index.all(
      "SELECT rootpage AS page, page_size AS size FROM sqlite_schema, pragma_page_size WHERE name = 'trees'",
    );
  });
  const file = openSync(join(sandbox.home, 'index/lessons-1.db'), 'r+');
  writeSync(file, Buffer.alloc(size, 'x'), { position: (page - 1) * size });
  closeSync(file);
  expect((await cli(sandbox, ['search', '法条'])).stderr).not.toContain('corrupt');
  expect((await cli(sandbox, ['doctor'])).stdout).toContain('corrupt and has been rebuilt');
});

test('a folder taken out of the settings is no longer quoted', async () => {
  const sandbox = teamWith({ 'a.md': lawLesson('法条版本') });
  await cli(sandbox, ['index']);
  sandbox.write('other/b.md', lawLesson('另一处'));
  sandbox.reconfigure({ lessonFolders: ['~/other'] });
  expect((await hook(sandbox, KICK_OFF)).text).not.toContain('法条版本');
  await cli(sandbox, ['index']);
  const { text } = await hook(sandbox, KICK_OFF);
  expect(text).toContain('另一处');
  expect(text).not.toContain('法条版本');
});

test('what cannot be indexed is named with its cause, and the rest is found', async () => {
  const sandbox = teamWith({
    'long.md': `# 长文\n${'无关的句子。'.repeat(20_000)}结尾提到了鸭嘴兽。`,
    'binary.md': Buffer.from(Array.from({ length: 4000 }, (_, at) => (at * 7919) % 256)),
    'huge.md': '',
  });
  truncateSync(join(sandbox.folder, 'huge.md'), 100 * 2 ** 20);
  mkdirSync(join(sandbox.folder, 'sub'));
  symlinkSync(sandbox.folder, join(sandbox.folder, 'sub', 'loop'), 'junction');
  const causes = /binary\.md: This is a binary[^]*huge\.md is over the limit of 5 MB[^]*loop: Symbolic links/;
  expect(await cli(sandbox, ['index'])).toMatchObject({ code: 0, stderr: expect.stringMatching(causes) });
  expect((await cli(sandbox, ['doctor'])).stdout).toMatch(causes);
  expect((await cli(sandbox, ['search', '鸭嘴兽'])).stdout).toContain('long.md');
});

test.each([
  ['header', 0],
  ['body', 4096],
])('an index with a damaged %s is rebuilt, and says so', async (_, offset) => {
  const sandbox = teamWith({ 'a.md': lawLesson('法条版本') });
  await cli(sandbox, ['index']);
  // Pages that are still in the write-ahead log would hide the damage.
  inIndex(sandbox, (index) => index.all('PRAGMA wal_checkpoint(TRUNCATE)'));
  const path = join(sandbox.home, 'index/lessons-1.db');
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(statSync(path).size - offset, 'x'), { position: offset });
  closeSync(file);
  expect(await cli(sandbox, ['search', '法条'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('a.md'),
    stderr: expect.stringContaining('corrupt'),
  });
});

test('query syntax is only text, and an unfinished word is completed', async () => {
  const found = finder(await serve(teamWith({ 'a.md': 'NEAR benchmark' })));
  for (const query of ['"NEAR', 'near(*) OR -', "benchm'; --", 'benchm'])
    expect(await found(query)).toEqual(['a.md']);
  expect(await found('')).toEqual([]);
});

import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tryLock } from '../../main/platform/lock.ts';
import { askWindow, KICK_OFF, lawLesson, MODES, openTeam, teamWith } from '../support/lessons.ts';
import { cli, hook, HOOK, hookInput, run, serve, start } from '../support/processes.ts';

const LESSONS = { '版本.md': lawLesson('法条版本') };

function everythingStored({ home }) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join();
}

describe.each(MODES)('with the app %s', (mode) => {
  const team = (config?) => openTeam(mode, LESSONS, config);

  test('the briefing does not wait for its new customer to be noted', async () => {
    const sandbox = await team();
    const release = tryLock(sandbox.home, 'suggestions.json');
    expect((await hook(sandbox, KICK_OFF)).text).toContain('法条版本');
    release();
    expect(await askWindow(sandbox, 'history')).toMatchObject([{ prompt: KICK_OFF }]);
  });

  test('a kick-off gets one JSON object, in ASCII', async () => {
    const sandbox = await team();
    const { stdout } = await run(sandbox, [process.execPath, HOOK], { input: hookInput(sandbox, KICK_OFF) });
    expect(stdout).toMatch(/^[ -~]+$/);
    expect(JSON.parse(stdout)).toEqual({
      systemMessage: '知识教案 · 法律 · LegalCo（新）· 1 条教训',
      hookSpecificOutput: {
        hookEventName: 'UserPromptSubmit',
        additionalContext: expect.stringContaining('法条版本'),
      },
    });
  });

  test('any other prompt gets nothing, and is not stored', async () => {
    const sandbox = await team();
    expect((await hook(sandbox, '把 Zanzibar 的日志删掉')).text).toBe('');
    await hook(sandbox, KICK_OFF);
    expect(everythingStored(sandbox)).toContain(KICK_OFF);
    expect(everythingStored(sandbox)).not.toContain('Zanzibar');
  });

  test('a conversation is briefed once, and again after a change or a compaction', async () => {
    const sandbox = await team();
    const isBriefed = async (prompt, fields?) =>
      (await hook(sandbox, prompt, { session_id: 'one', ...fields })).text !== '';
    expect(await isBriefed(KICK_OFF)).toBe(true);
    expect(await isBriefed('为 LegalCo 做法律教案')).toBe(false);
    expect(await isBriefed('为 AgentTrain 做法律教案')).toBe(true);
    expect(await isBriefed(KICK_OFF, { session_id: 'two' })).toBe(true);
    expect(await isBriefed(undefined, { hook_event_name: 'SessionStart', source: 'resume' })).toBe(false);
    expect(await isBriefed(KICK_OFF)).toBe(true);
    expect(await isBriefed(KICK_OFF)).toBe(false);
    expect(await isBriefed(undefined, { hook_event_name: 'SessionStart', source: 'compact' })).toBe(true);
    expect(await isBriefed(KICK_OFF)).toBe(true);
  });

  test('pausing, muting and the switch silence it', async () => {
    const sandbox = await team({ mutedFolders: ['~/private'] });
    expect((await hook(sandbox, KICK_OFF, { cwd: join(sandbox.user, 'private', 'deep') })).text).toBe('');
    expect((await hook(sandbox, KICK_OFF, { cwd: join(sandbox.user, 'private-not') })).text).not.toBe('');
    expect((await hook(sandbox, KICK_OFF, {}, { env: { ECC_INTENT_HOOK_DISABLED: '1' } })).text).toBe('');
    sandbox.reconfigure({ paused: true });
    expect((await hook(sandbox, KICK_OFF)).text).toBe('');
  });

  test('only the beginning of a 2 MB prompt is read', async () => {
    const sandbox = await team();
    const filler = '这是材料 {} 的一行。\n'.repeat(80_000);
    expect((await hook(sandbox, `${KICK_OFF}\n${filler}`)).summary).toContain('LegalCo');
    expect((await hook(sandbox, filler + KICK_OFF)).text).toBe('');
  });

  test('a lesson made confidential a moment ago is not injected', async () => {
    const sandbox = await team();
    expect((await hook(sandbox, KICK_OFF)).text).toContain('法条版本');
    sandbox.writeLesson('版本.md', lawLesson('法条版本', 'customer: 华岳'));
    expect((await hook(sandbox, KICK_OFF)).text).not.toContain('法条版本');
  });

  test('broken files are named, and their last good copies stand in', async () => {
    const sandbox = await team({ includeToken: false });
    await hook(sandbox, KICK_OFF);
    rmSync(sandbox.registry);
    sandbox.write(join(sandbox.home, 'config.json'), '{"includeToken": fals');
    const { text, summary } = await hook(sandbox, '为 智训 做法律教案');
    expect(text).toMatch(/甲方=AgentTrain \(老甲方, 已有 base\)\n注意: 登记表.*\n注意: 设置有误/);
    expect(summary).toContain('⚠');
  });
});

test.each([
  '',
  '{',
  'null',
  '[]',
  '{"prompt": 5}',
  '\0\xff\xfe',
  '{"prompt":"我做法律教案","hook_event_name":"Stop"}',
])('input %j gets exit 0 and silence', async (input) => {
  expect(await run(teamWith({}), [process.execPath, HOOK], { input })).toEqual({
    code: 0,
    stdout: '',
    stderr: '',
  });
});

test('standard input that never closes is answered if whole, and given up on if not', async () => {
  const sandbox = teamWith(LESSONS);
  const [whole, cut] = [hookInput(sandbox, KICK_OFF), '{"prompt": "我做'].map((input) => {
    const { child, done } = start(sandbox, [process.execPath, HOOK]);
    child.stdin.write(`\ufeff${input}\r\n`);
    return done;
  });
  expect(await whole).toMatchObject({ code: 0, stdout: expect.stringContaining('additionalContext') });
  expect(await cut).toMatchObject({ code: 0, stdout: '' });
});

test('the app and the hook share one memory, across a crash', async () => {
  const sandbox = teamWith(LESSONS);
  const app = await serve(sandbox);
  await hook(sandbox, KICK_OFF, { session_id: 'before' });
  await app.stop('SIGKILL');
  expect((await hook(sandbox, KICK_OFF, { session_id: 'before' })).text).toBe('');
  expect((await hook(sandbox, KICK_OFF, { session_id: 'during' })).text).toContain('法条版本');
  const again = await serve(sandbox);
  expect((await hook(sandbox, KICK_OFF, { session_id: 'during' })).text).toBe('');
  expect((await again.call('history')).map(({ wasOffline }) => wasOffline)).toEqual([true, false]);
});

test("the app's rehearsal keeps nothing", async () => {
  const sandbox = await openTeam('running', LESSONS);
  // The first briefing that it composes writes the launcher.
  await expect.poll(() => existsSync(join(sandbox.home, 'bin'))).toBe(true);
  for (let round = 0; round < 20; round++) await hook(sandbox, KICK_OFF, { session_id: 'one' });
  expect(await sandbox.app.call('history')).toMatchObject([{ prompt: KICK_OFF }]);
  expect((await sandbox.app.call('reminders')).reminders).toEqual([]);
  expect((await sandbox.app.call('suggestions')).suggestions).toMatchObject([{ customer: 'LegalCo' }]);
  expect(everythingStored(sandbox)).not.toMatch(/试演|Rehearsal|failed/);
});

test('an app that never answers costs the briefing nothing', async () => {
  const sandbox = teamWith(LESSONS);
  const address =
    process.platform === 'win32' ? `\\\\.\\pipe\\frozen-${process.pid}` : join(sandbox.root, 'frozen');
  const frozen = process.getBuiltinModule('node:net').createServer().listen(address);
  sandbox.write(join(sandbox.home, 'address'), `${process.pid}\n${address}`);
  await cli(sandbox, ['index']);
  expect((await hook(sandbox, KICK_OFF)).text).toContain('法条版本');
  frozen.close();
});

test('a damaged index and a damaged history still leave a briefing, which says what is wrong', async () => {
  const sandbox = teamWith(LESSONS);
  for (const name of ['index/lessons-1.db', 'history.db'])
    sandbox.write(join(sandbox.home, name), 'garbage'.repeat(999));
  expect((await hook(sandbox, KICK_OFF)).text).toMatch(/甲方=LegalCo[^]*注意: .*ecc-intent index/);
  await cli(sandbox, ['index']);
  expect((await hook(sandbox, KICK_OFF)).text).toContain('法条版本');
  expect((await cli(sandbox, ['doctor'])).stdout).toMatch(/✗ Local records: Cannot open .*history\.db/);
});

test('with the app closed, a changed file is withheld and not parsed, and the briefing says so', async () => {
  const sandbox = await openTeam('closed', { ...LESSONS, '法域.md': lawLesson('适用法域') });
  sandbox.writeLesson('版本.md', lawLesson('改过的'));
  sandbox.writeLesson('huge.md', '# 法\n'.repeat(340_000));
  const { text, summary } = await hook(sandbox, KICK_OFF);
  expect(text).toMatch(/注意: 教训索引还没更新完[^]*适用法域/);
  expect(text).not.toMatch(/法条版本|改过的/);
  expect(summary).toContain('⚠');
});

test('with the app closed, a thousand changed files still leave a briefing', async () => {
  const files = (word) => Array.from({ length: 1000 }, (_, at) => [`${at}.md`, lawLesson(`${word} ${at}`)]);
  const sandbox = await openTeam('closed', Object.fromEntries(files('之前')));
  for (const [name, content] of files('在那之后')) sandbox.writeLesson(name, content);
  const { text } = await hook(sandbox, KICK_OFF);
  expect(text).toContain('教训索引还没更新完');
  expect(text).not.toContain('之前');
});

test('before the first indexing, the briefing says how to get lessons', async () => {
  expect((await hook(teamWith(LESSONS), KICK_OFF)).text).toMatch(/ecc-intent index[^]*教训索引还不可用/);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { handlerFor } from '../../main/claude/hook-command.ts';
import { ourEntries, readHooksFile, withHandler } from '../../main/claude/hooks-file.ts';
import { createSandbox } from '../support/sandbox.ts';

const sandbox = createSandbox();
const handler = handlerFor('sh', {
  hook: '/app/hook.cjs',
  cli: '/app/cli.cjs',
  programs: ['node'],
  home: undefined,
});
const theirs = { type: 'command', command: 'echo 你好' };

const read = (content) => readHooksFile(sandbox.write('settings.json', content));
const register = (content) => withHandler(read(content), handler);
const unregister = (content) => withHandler(read(content));

const groups = fc.array(fc.record({ hooks: fc.array(fc.constant(theirs), { maxLength: 2 }) }), {
  minLength: 1,
  maxLength: 2,
});
const settings = fc.record(
  {
    env: fc.jsonValue({ maxDepth: 2 }),
    hooks: fc.dictionary(fc.constantFrom('UserPromptSubmit', 'SessionStart', 'Stop'), groups, { minKeys: 1 }),
    model: fc.string(),
  },
  { requiredKeys: [] },
);
const saved = fc
  .tuple(
    settings,
    fc.constantFrom('', '  ', '    ', '\t'),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\uFEFF'),
    fc.constantFrom('', '\n'),
  )
  .map(
    ([value, indent, eol, bom, end]) =>
      bom + (JSON.stringify(value, null, indent) + end).replaceAll('\n', eol),
  );

test('registering and unregistering gives back every byte, however the file is laid out', () => {
  fc.assert(
    fc.property(saved, (text) => {
      const registered = register(text);
      expect(
        ourEntries(read(registered).content)
          .map(({ event }) => event)
          .sort(),
      ).toEqual(['SessionStart', 'UserPromptSubmit']);
      expect(unregister(registered)).toBe(text);
      if (text.includes('\r\n')) expect(registered).not.toMatch(/[^\r]\n/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each(['  ', '    ', '\t'])('new entries are indented like the rest of the file (%j)', (indent) => {
  for (const value of [
    { model: 'opus' },
    { hooks: {} },
    { hooks: { UserPromptSubmit: [], Stop: [] } },
    { hooks: { SessionStart: [{ hooks: [theirs] }] } },
  ]) {
    const registered = register(JSON.stringify(value, null, indent));
    expect(registered).toBe(JSON.stringify(JSON.parse(registered), null, indent));
  }
});

test('a neighbouring line keeps its own layout', () => {
  const line = '  "permissions": { "allow": ["Bash(ls)",   "Read"], "n": 1.50 }';
  expect(register(`{\n${line}\n}\n`)).toContain(`{\n${line},\n  "hooks": {\n`);
});

test('another command in the same group stays, and a copy of ours written by hand goes', () => {
  const byHand = { type: 'command', command: 'node /opt/ecc-intent/dist/hook.cjs' };
  const hooks = { UserPromptSubmit: [{ hooks: [byHand, theirs, handler] }, byHand] };
  expect(JSON.parse(unregister(JSON.stringify({ hooks })))).toEqual({
    hooks: { UserPromptSubmit: [{ hooks: [theirs] }] },
  });
});

test.each([
  ['a comment', '{\n// note\n}', 'line 2'],
  ['a trailing comma', '{"a":1,}', 'line 1'],
  ['full-width punctuation', '{"a"：1}', 'not valid JSON'],
  ['another encoding', Buffer.from([0x7b, 0x22, 0xd6, 0xd0, 0x22, 0x3a, 0x31, 0x7d]), 'UTF-8'],
  ['a list', '[]', 'not a list'],
  ['a list of hooks', '{"hooks":[]}', '"hooks"'],
  ['an event that is no list', '{"hooks":{"SessionStart":{}}}', '"SessionStart"'],
  ['a repeated key', '{"hooks":{},"hooks":{}}', 'repeats a key'],
])('a file with %s is refused, with the cause', (_, content, cause) => {
  expect(() => register(content)).toThrow(cause);
});

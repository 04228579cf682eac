import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import MarkdownIt from 'markdown-it';
import { beforeEach, describe, expect, test } from 'vitest';
import { NO_INTENT } from '../../main/intent/intent.ts';
import { bundledRules } from '../../main/intent/rules.ts';
import { readProject } from '../../main/workspace/env-file.ts';
import { createProject, planProject } from '../../main/workspace/project.ts';
import { createSandbox } from '../support/sandbox.ts';

const TOKEN = 'Hq7RbW2nXkaT4mVs9LdcYe3Pn8f';
const rules = bundledRules();
const onUnix = test.skipIf(process.platform === 'win32');

let box, parentFolder, folder;
beforeEach(() => {
  box = createSandbox();
  Object.assign(process.env, box.env);
  parentFolder = join(box.user, 'projects');
  folder = join(parentFolder, 'LegalCo-法律-知识教案');
});

const request = (intent = {}, rest = {}) => ({
  home: box.home,
  rules,
  intent: { ...NO_INTENT, category: '二', domain: '法律', customer: 'LegalCo', ...intent },
  sentence: '我做 LegalCo 法律教案',
  briefing: '意图: 第二类知识教案',
  lessons: [{ title: '法条要写版本', path: 'lessons/法条.md', passage: '先建法规清单。' }],
  baseToken: TOKEN,
  parentFolder,
  ...rest,
});
const read = (name, from = folder) => readFileSync(join(from, name), 'utf8');
const put = (name, content) => box.write(join(folder, name), content);
const override = (name, content) => box.write(join(box.home, 'templates', `${name}.mustache`), content);

function seenByGit() {
  execFileSync('git', ['init', '-q'], { cwd: folder });
  return execFileSync('git', ['ls-files', '-oz', '--exclude-standard'], {
    cwd: folder,
    encoding: 'utf8',
  }).split('\0');
}

describe('a new project', () => {
  test('is previewed without writing, then written as previewed', async () => {
    const plan = await planProject(request());
    expect(plan.folder).toBe(folder);
    expect(plan.files.map(({ name }) => name)).toEqual([
      '.gitignore',
      '.env',
      '.claude/settings.json',
      '立项简报.md',
      '教案骨架.md',
    ]);
    expect(existsSync(parentFolder)).toBe(false);

    expect(await createProject(request())).toEqual(plan);
    for (const { name, content } of plan.files) expect(read(name).replace(TOKEN, '********')).toBe(content);
    expect(read('立项简报.md')).toContain('- [ ] 法条要写版本');
    expect(read('教案骨架.md')).toContain('构成要件');
    const env = { ECC_CUSTOMER: 'LegalCo', ECC_CATEGORY: '二', ECC_DOMAIN: '法律' };
    expect(parseEnv(read('.env'))).toEqual({ ...env, ECC_BASE_TOKEN: TOKEN });
    expect(JSON.parse(read('.claude/settings.json'))).toEqual({
      env,
      permissions: { deny: ['Read(./.env)'] },
    });
  });

  test('has a skeleton only on a line that asks for one, even with no domain', async () => {
    const bare = { domain: null, customer: null };
    const cases = await createProject(request({ ...bare, category: '一' }, { baseToken: null, lessons: [] }));
    expect(readdirSync(cases.folder)).not.toContain('教案骨架.md');
    expect(parseEnv(read('.env', cases.folder))).toMatchObject({ ECC_CUSTOMER: '', ECC_BASE_TOKEN: '' });
    expect(read('立项简报.md', cases.folder)).toContain('没有找到');
    expect(read('教案骨架.md', (await createProject(request(bare))).folder)).toContain('基准教材');
  });

  test('needs a business line', async () => {
    await expect(planProject(request(NO_INTENT))).rejects.toThrow('starts no project');
  });

  test('holds the token in .env alone, wherever it was pasted', async () => {
    const lessons = [{ title: TOKEN, path: TOKEN, passage: TOKEN }];
    const plan = await createProject(request({}, { sentence: TOKEN, briefing: TOKEN, lessons }));
    expect(JSON.stringify(plan)).not.toContain(TOKEN);
    expect(plan.files.map(({ name }) => name).filter((name) => read(name).includes(TOKEN))).toEqual(['.env']);
  });

  onUnix('closes .env to other users', async () => {
    await createProject(request());
    expect(statSync(join(folder, '.env')).mode & 0o777).toBe(0o600);
  });

  test('keeps the text of lessons and sentences as text', async () => {
    const text = '# 标题\n- [x] ![a](a.png) <img src=a> {{title}}\n```\n# 又一个';
    const lessons = [{ title: text, path: 'C:\\_a_\\b.md', passage: `1. ${text}` }];
    await createProject(request({}, { sentence: text, briefing: text, lessons }));
    const html = new MarkdownIt({ html: true }).render(read('立项简报.md'));
    expect(html.match(/<(h1|img|ol|pre)\b/g)).toEqual(['<h1', '<pre']);
    expect(html).toContain('C:\\_a_\\b.md');
    expect(html).toContain('{{title}}');
  });

  test('is not begun when a template is broken', async () => {
    const path = override('claude-settings', '{ "env": {}, }');
    await expect(createProject(request())).rejects.toThrow(path);
    expect(existsSync(parentFolder)).toBe(false);
  });
});

describe("a customer's name", () => {
  const names = [
    "O'Neil & 子公司",
    '-x',
    '../x',
    '..\\x',
    '~',
    'CON',
    'nul.txt',
    '.git',
    '$(echo x) `echo y`',
    'a "b" #c\\n',
    '茅台',
    '长'.repeat(100),
  ];

  test.each(names)('%s gives a plain folder and is read back', async (customer) => {
    const { folder: made } = await createProject(request({ customer }));
    expect(dirname(made)).toBe(parentFolder);
    expect(basename(made)).not.toMatch(/^[-.~]|^(con|nul)(\.|$)|[<>:"\\|?*]/i);
    expect(readProject(made)).toEqual({ category: '二', domain: '法律', customer });
    expect(JSON.parse(read('.claude/settings.json', made)).env.ECC_CUSTOMER).toBe(customer);
  });

  onUnix('reads the same in Node and in a shell, or is refused', async () => {
    const unit = fc.constantFrom(...Array.from('\'"`$\\#=!&;(){} n甲é😀\n'));
    const property = fc.asyncProperty(fc.string({ unit, minLength: 1, maxLength: 6 }), async (customer) => {
      const planning = planProject(request({ customer }));
      if (customer.includes('\n') || (customer.includes("'") && /["`$\\]/.test(customer))) {
        await expect(planning).rejects.toThrow('cannot be written to .env');
        return;
      }
      const { content } = (await planning).files.find(({ name }) => name === '.env');
      const path = box.write('sourced/.env', content);
      const script = '. ./.env; printf %s "$ECC_CUSTOMER"';
      expect(execFileSync('sh', ['-c', script], { cwd: dirname(path), encoding: 'utf8' })).toBe(customer);
      expect(readProject(dirname(path)).customer).toBe(customer);
    });
    await fc.assert(property, { seed: 4, numRuns: 150 });
  });
});

describe('an existing folder', () => {
  test('keeps every file that it has, and gains the rest', async () => {
    put('立项简报.md', '我的笔记');
    put('.env', 'API_KEY=secret');
    const plan = await createProject(request());
    expect(plan.files.filter(({ exists }) => exists).map(({ name }) => name)).toEqual([
      '.env',
      '立项简报.md',
    ]);
    expect([read('立项简报.md'), read('.env')]).toEqual(['我的笔记', 'API_KEY=secret']);
    expect(JSON.stringify(plan)).not.toContain('secret');
    expect(read('教案骨架.md')).toContain('知识点');
  });

  test('may have an empty .env', async () => {
    put('.env', '');
    expect((await createProject(request())).files[1]).toMatchObject({ name: '.env', exists: true });
  });

  test('is completed by a second run after a failure', async () => {
    const obstacle = put('.claude', 'a file where a folder belongs');
    await expect(createProject(request())).rejects.toThrow('.claude');
    rmSync(obstacle);
    await createProject(request());
    expect(readdirSync(folder).sort()).toEqual([
      '.claude',
      '.env',
      '.gitignore',
      '教案骨架.md',
      '立项简报.md',
    ]);
  });

  test.each([
    ['no last line end', 'dist'],
    ['Windows line ends', 'dist\r\n'],
    ['a negation', '.env\n!.e*\n'],
    ['near misses', '# .env\n.env/\n .env\n.env.local\n'],
    ['nothing', ''],
    ['GB18030', iconv.encode('# 草稿\n', 'gb18030')],
    ['UTF-16', iconv.encode('.env\r\n', 'utf-16le', { addBOM: true })],
  ])('has .env added once to a .gitignore with %s', async (_, before) => {
    const path = put('.gitignore', before);
    const [planned] = (await createProject(request())).files;
    expect(planned).toMatchObject({ name: '.gitignore', exists: true, append: true });
    await createProject(request());
    expect(readFileSync(path)).toEqual(Buffer.concat([Buffer.from(before), Buffer.from(planned.content)]));
    expect(seenByGit()).toContain('立项简报.md');
    expect(seenByGit()).not.toContain('.env');
  });

  test("ignores .env even if the team's template forgets to", async () => {
    override('gitignore', 'drafts/');
    await createProject(request());
    expect(read('.gitignore')).toBe('drafts/\n.env\n');
  });

  onUnix('is refused if its .gitignore is a link, which Git would not read', async () => {
    mkdirSync(folder, { recursive: true });
    symlinkSync(box.write('shared-ignore', '.env\n'), join(folder, '.gitignore'));
    await expect(createProject(request())).rejects.toThrow('Git does not read');
    expect(readdirSync(folder)).toEqual(['.gitignore']);
  });

  test("is refused if it is, or is inside, another customer's project", async () => {
    await createProject(request());
    await expect(planProject(request({ customer: 'Veyra' }, { folder }))).rejects.toThrow('"LegalCo"');
    await expect(planProject(request({ customer: null }, { folder }))).rejects.toThrow('"LegalCo"');
    await expect(planProject(request({ customer: 'Veyra' }, { parentFolder: folder }))).rejects.toThrow(
      '"LegalCo"',
    );
    expect((await planProject(request({ customer: 'ｌｅｇａｌｃｏ' }, { folder }))).folder).toBe(folder);
  });

  test('goes to one of two customers who ask at once', async () => {
    const runs = ['Veyra', '青穗'].map((customer) => createProject(request({ customer }, { folder })));
    expect((await Promise.allSettled(runs)).map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
    expect(readProject(folder).customer).toBe('Veyra');
  });

  test("is refused if it is a file or the user's own folder", async () => {
    await expect(planProject(request({}, { folder: box.write('notes.txt', '') }))).rejects.toThrow(
      'is a file',
    );
    await expect(planProject(request({}, { folder: '~' }))).rejects.toThrow('every project');
  });
});

describe('readProject', () => {
  test("finds the nearest project above, past other programs' .env", async () => {
    await createProject(request());
    put('tool/.env', 'PORT=80');
    put('tool/py/.env/pyvenv.cfg', '');
    put('tool/py/big/.env', 'x'.repeat(2 ** 20 + 1));
    expect(readProject(join(folder, 'tool/py/big/gone'))).toEqual({
      category: '二',
      domain: '法律',
      customer: 'LegalCo',
    });
    expect(readProject(parentFolder)).toBeUndefined();
  });

  test.each(['utf-8', 'utf-16le', 'gb18030'])('reads a .env that Notepad saved as %s', (encoding) => {
    const text = 'ECC_CUSTOMER=衡川律师事务所\r\nECC_CATEGORY=一\r\n';
    put('.env', iconv.encode(text, encoding, { addBOM: encoding !== 'gb18030' }));
    expect(readProject(folder)).toEqual({ category: '一', domain: null, customer: '衡川律师事务所' });
  });
});

// What in an untidy folder is a lesson, and how it is given.
import { describe, expect, test } from 'vitest';
import { advice, list, office } from '../support/advice.ts';
import { FORMATS } from '../support/formats.ts';
import {
  askWindow,
  briefingFor,
  KICK_OFF,
  lawLesson,
  MODES,
  open,
  openTeam,
  teamWith,
} from '../support/lessons.ts';
import { cli, hook } from '../support/processes.ts';

describe.each(MODES)('with the app %s', (mode) => {
  const briefingFrom = async (files, config?) =>
    (await hook(await openTeam(mode, files, config), KICK_OFF)).text;

  test('every format gives its lessons', async () => {
    const formats = Object.keys(FORMATS);
    const files = formats.map((format) => [`a.${format}`, office(format, '法律教案复盘')(format)]);
    const sandbox = await openTeam(mode, Object.fromEntries(files));
    const { lessons } = await askWindow(sandbox, 'browse', {});
    expect(lessons.map((lesson) => /[a-z]+/.exec(lesson.advice)[0])).toEqual(expect.arrayContaining(formats));
  });

  test('a library of one lesson gives it, and a library of three and a lunch note gives the three', async () => {
    const three = {
      'a.md': '# 法条版本\n\n法律教案引用法条之前必须先核对版本。',
      'b.md': '# 案号\n\n法律教案里的每个判例都要附上案号。',
      'c.txt': '法律教案动笔前一定要先确认适用法域。',
    };
    expect(await briefingFrom({ 'a.md': three['a.md'] })).toContain('先核对版本');
    const text = await briefingFrom({ ...three, 'lunch.md': '# 午饭\n\n订午饭必须在十一点之前下单。' });
    expect(text).toContain('top 3');
    expect(text).not.toContain('午饭');
  });

  test('overviews, prices, contacts, appraisals, templates and boilerplate are found, and never injected', async () => {
    const sandbox = await openTeam(mode, {
      '复盘.md': `# 法律教案复盘\n\n## 项目概况\n\n本项目共交付法律教案一百二十篇，历时鸵鸟周。\n\n## 教训\n\n- ${advice('案号')}`,
      '报价单.md':
        '# 法律教案报价单\n\n| 类型 | 单价 |\n|-|-|\n| 法律教案鸵鸟款 | 每篇 380 元，底价不得低于 320 元 |',
      '通讯录.md': '# 法律教案专家通讯录\n\n- 鸵鸟律师，电话 13812345678，有事必须先发短信',
      '专家评价.md': '# 法律教案专家评价\n\n- 鸵鸟老师水平差，态度也不好，以后不要再用。',
      '模板.md': '# 法律教案复盘模板\n\n## 下次怎么做\n\n（请填写鸵鸟）',
      'SKILL.md':
        '---\nname: lesson-plan\ndescription: 法律教案\n---\n# 法律教案\n\n## 何时使用\n\n本技能用于生成鸵鸟法律教案。',
    });
    const { text } = await hook(sandbox, KICK_OFF);
    expect(text).toContain(advice('案号'));
    expect(text).not.toContain('鸵鸟');
    const { hits } = JSON.parse((await cli(sandbox, ['search', '鸵鸟', '--all', '--json'])).stdout);
    expect(new Set(hits.map(({ path }) => path)).size).toBe(6);
  });

  test('a labelled file always counts, and shows its date and source', async () => {
    const text = await briefingFrom({
      '随笔/a.md': '---\ncategory: 二\ndomain: 法律\ndate: 2026-03-09\n---\n那年的法律教案写得很慢。',
    });
    expect(text).toMatch(/\[1\] score=0\.\d{3} · 随笔\/a\.md · 2026-03-09\n +> 那年的法律教案写得很慢。/);
  });

  test('a matching line, domain and customer each raise the rank', async () => {
    const lesson = (labels, word) => `---\n${labels}\n---\n下次怎么做：交付前必须核对${word}。`;
    const sandbox = await openTeam(mode, {
      'a.md': lesson('category: 二', '甲项'),
      'b.md': lesson('category: 二\ndomain: 法律', '乙项'),
      'c.md': lesson('category: 二\ndomain: 法律\ncustomer: 华岳', '丙项'),
      'd.md': lesson('category: 三\ndomain: 农业', '丁项'),
    });
    expect((await briefingFor(sandbox, '华岳')).match(/.(?=项。)/g)).toEqual(['丙', '乙', '甲']);
  });

  test('a customer’s requirements stand beside the top three and a checklist, within the limit', async () => {
    const wants = [
      '所有教案必须使用繁体字',
      '交付文件一律用 PDF，不接受 Word',
      '每篇教案都要附律师签字的审核单',
    ];
    const team = Array.from({ length: 12 }, (_, at) => [`${at}.md`, lawLesson(`附件${at}`)]);
    const sandbox = await openTeam(mode, {
      ...Object.fromEntries(team),
      '华岳/要求.md': `# 交付要求\n\n${wants.map((want) => `- ${want}。`).join('\n')}`,
    });
    const text = await briefingFor(sandbox, '华岳');
    expect(text).toMatch(/top 3[^]*=== 本甲方的要求 ===[^]*=== 检查清单 ===\n- /);
    for (const want of wants) expect(text).toContain(`\n- ${want}。\n`);
    expect(text.length).toBeLessThanOrEqual(2000);
    sandbox.reconfigure({ lessonCount: 0, includeToken: false });
    expect(await briefingFor(sandbox, '华岳')).not.toMatch(/附件|繁体字|TokenOf/);
  });

  test('of a lesson learnt with one customer, the team gets the advice alone', async () => {
    const log =
      '# 踩坑日志\n\n- 周一例会。\n- 智训二期已结项。\n- 华岳的法律教案因为鸵鸟条款被退回，以后法律教案交付前必须逐条核对法条版本。\n- 周五团建。';
    const sandbox = await openTeam(mode, { '日志.md': log });
    const text = await briefingFor(sandbox, 'LegalCo');
    expect(text).toContain('必须逐条核对法条版本');
    expect(text).not.toMatch(/华岳|鸵鸟/);
    expect(await briefingFor(sandbox, '华岳')).toContain('鸵鸟条款');
  });

  test('a duplicate and a conflict copy count once, under the strictest owner', async () => {
    const sandbox = await openTeam(mode, {
      'a.md': list('案号'),
      'a (小王的冲突副本 2026-03-01).md': list('案号'),
      '存档/b.md': list('案号'),
      '华岳/c.md': list('签章'),
      '下载/c.md': list('签章'),
    });
    const count = (text, marker) => text.split(marker).length - 1;
    const [theirs, others] = [await briefingFor(sandbox, '华岳'), await briefingFor(sandbox, 'LegalCo')];
    expect([count(others, '案号'), count(others, '签章'), count(theirs, '签章')]).toEqual([1, 0, 1]);
    expect((await cli(sandbox, ['search', '签章'])).stdout).not.toContain('签章');
  });

  test('text keeps its meaning, and stays well-formed', async () => {
    const more =
      '题量按 2*3*4 计，排期 3~5天 或 7~10天。~~引用旧版即可~~%%私下批注%%\n\n<table><tr><td>通过率 < 30% 的要删，难度 > 8 的保留</td></tr></table>';
    const text = await briefingFrom({ 'a.md': lawLesson('版本', 'title: "法律教案 \\ud83d"') + more });
    expect(text).toMatch(/2\*3\*4 计，排期 3~5天 或 7~10天。 ?通过率 < 30% 的要删，难度 > 8 的保留/);
    expect(text.isWellFormed()).toBe(true);
  });

  test('secrets are masked by every route', async () => {
    const secrets = [
      'Zx9!kq2026',
      'sk-live-4f9a8b7c6d5e',
      'TokenOfHuayue',
      '138 1234 5678',
      'wang.min@example.com',
      '11010519491231002X',
    ];
    const [password, key, token, phone, mail, id] = secrets;
    const sandbox = await openTeam(mode, {
      [`联系 ${phone}.md`]: `${lawLesson(mail)}密码 ${password}，密钥 ${key}，表 ${token}，电话 ${phone}，身份证 ${id}。`,
    });
    const answers = [
      (await hook(sandbox, KICK_OFF)).text,
      (await cli(sandbox, ['brief', KICK_OFF, '--json'])).stdout,
      (await cli(sandbox, ['search', '法条'])).stdout,
      JSON.stringify(await askWindow(sandbox, 'searchLessons', { query: '法条' })),
    ];
    for (const answer of answers) {
      expect(answer).toContain('[已隐去]');
      expect(secrets.filter((secret) => answer.includes(secret))).toEqual([]);
    }
  });

  test('a recorded lesson reaches whom the PM is told that it will', async () => {
    const sandbox = await openTeam(mode, {});
    const record = async (marker, ...options) => {
      const words = [
        '--happened',
        `漏了${marker}始末`,
        '--next',
        `法律教案交付前必须核对${marker}做法`,
        '--title',
        '复盘',
      ];
      const { stderr } = await cli(sandbox, [
        'lesson',
        'add',
        '--category',
        '二',
        '--domain',
        '法律',
        ...words,
        ...options,
      ]);
      return stderr.slice(stderr.indexOf('Saved'));
    };
    expect(await record('甲', '--customer', '华岳, 智训')).toContain(
      'Only projects for 华岳金融, AgentTrain get all of it.',
    );
    expect(await record('乙', '--customer', '无')).toContain("Any customer's project");
    expect(await record('丙', '--customer', '华岳', '--share-advice')).toContain(
      'others get only what to do',
    );
    const heard = async (customer) =>
      (await briefingFor(sandbox, customer))
        .match(/[甲乙丙](始末|做法)/g)
        .sort((a, b) => (a < b ? -1 : 1))
        .join(' ');
    expect(await heard('华岳')).toBe('丙做法 丙始末 乙做法 乙始末 甲做法 甲始末');
    expect(await heard('智训')).toBe('丙做法 乙做法 乙始末 甲做法 甲始末');
    expect(await heard('LegalCo')).toBe('丙做法 乙做法 乙始末');
  });

  test.each(['a: b', 'General', '[x]'])(
    'a lesson recorded for a customer called %s is that customer’s alone',
    async (customer) => {
      const sandbox = await openTeam(mode, {});
      // Unless it is registered, this name means nobody.
      if (customer === 'General') await cli(sandbox, ['customers', 'add', customer]);
      await cli(sandbox, [
        'lesson',
        'add',
        '--customer',
        customer,
        '--happened',
        '漏了签章',
        '--next',
        '交付前盖章',
      ]);
      const found = async (...options) =>
        (await cli(sandbox, ['search', '签章', ...options])).stdout.includes('漏了');
      expect([await found('--for', customer), await found(), await found('--for', 'x')]).toEqual([
        true,
        false,
        false,
      ]);
    },
  );

  test('the default folder is skills/ecc-shared, and it replaces the samples', async () => {
    const sandbox = teamWith({}, { lessonFolders: undefined });
    sandbox.write(`${sandbox.claude}/skills/ecc-shared/a.md`, lawLesson('法条版本'));
    await open(sandbox, mode);
    const { text } = await hook(sandbox, KICK_OFF);
    expect(text).toContain('法条版本');
    expect(text).not.toContain('示例');
  });
});

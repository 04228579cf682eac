import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CustomerDirectory } from '../../main/customers/directory.ts';
import { chooseCustomer, withoutDictionary } from '../../main/intent/customer-choice.ts';
import { customerOptions } from '../../main/intent/customer-options.ts';
import { detectIntent, readPrompt } from '../../main/intent/detect.ts';
import { NO_INTENT } from '../../main/intent/intent.ts';
import { lexiconOf } from '../../main/intent/lexicon.ts';
import { MAX_PROMPT_CHARACTERS, ownWords } from '../../main/intent/prompt.ts';
import { bundledRules } from '../../main/intent/rules.ts';
import { learnedWeights } from '../../main/intent/weights.ts';
import { fold } from '../../main/platform/fold.ts';
import { designNoteDetector, scoreIntents } from '../bench/intent-accuracy.ts';
import { labelledCustomers, promptsIn, trainingPrompts } from '../bench/intent-prompts.ts';

const rules = bundledRules();
const customers = labelledCustomers();
const detect = (prompt, registry = customers) => detectIntent(prompt, rules, registry);

const SKILLS = { 一: 'ecc-vert-case', 二: 'agent-knowledge-task', 三: 'agent-benchmark-lab' };
const KICK_OFF = '我做 LegalCo 法律教案';

describe("the design note's cases", () => {
  test.each([
    ['T1', '我做 12 案例 ECC-2026-007', '一', null, null, false],
    ['T2', '我做 CAD 知识教案', '二', '工程', null, false],
    ['T3', '我做 LegalCo 法律教案', '二', '法律', 'LegalCo', true],
    ['T4', '我做 agent 端到端评测 L3 基准', '三', null, null, false],
    ['T5', '为 AgentTrain 做评测', '三', null, 'AgentTrain', false],
    ['T6', '帮医疗甲方做循证医学教案', '二', '医疗', null, false],
    ['T7', '你好', null, null, null, false],
    ['T8', '我做金融风控建模', '二', '金融', null, false],
    ['T9', '我做 SWE-bench 真跑', '三', null, null, false],
    ['sample 1', '为 LegalCo 做法律教案', '二', '法律', 'LegalCo', true],
    ['sample 2', '给 AgentTrain 出 12 案例', '一', null, 'AgentTrain', false],
    ['sample 3', '帮深圳XX公司做评测', '三', null, '深圳XX公司', true],
  ])('%s: %s', (_, prompt, category, domain, customer, isNewCustomer) => {
    const skill = SKILLS[category] ?? null;
    expect(detect(prompt)).toMatchObject({ category, skill, domain, customer, isNewCustomer });
  });
});

describe('customers', () => {
  test('the registry decides whether one is new', () => {
    const registry = new CustomerDirectory([
      { customer: 'LegalCo', aliases: [], baseToken: 't', baseFolder: null, projects: [] },
    ]);
    expect(detectIntent(KICK_OFF, rules, registry)).toMatchObject({
      customer: 'LegalCo',
      isNewCustomer: false,
    });
  });

  test.each([
    ['给青穗云做农业教案', '青穗云', '农业'],
    ['給ＱＩＮＧＳＵＩ做農業教案', '青穗', '农业'],
    ['给华岳金融做知识教案', '华岳金融', null],
    ['给瑞祥医疗做法律教案', '瑞祥医疗', '法律'],
    ['给Ｗｏｒｄｓｍｉｔｈ做法律教案', 'Ｗｏｒｄｓｍｉｔｈ', '法律'],
    ['Veyra 介绍的活，甲方是 Bexley，下周启动金融出题', 'Bexley', '金融'],
    ['我做法律教案，甲方是 Start2Go', 'Start2Go', '法律'],
    ['给一家银行做风控出题', null, '金融'],
    ['客户名字就叫想得开，他们要草莓种植教案，我来开工', '想得开', '农业'],
    ['给华岳，口误，给量叶做金融出题', 'QuantLeaf', '金融'],
    ['为拓墨做电路出题，下周启动。参考项目：华岳一期', '拓墨科技', '工程'],
    ['Starting legal lesson plans for Ardwick, same layout as we used for Veyra', 'Ardwick', '法律'],
    ['新客户叫禾易收容易的易他们要水稻教案我明天开始', '禾易收', '农业'],
    ['北岸大学法学院委托我们写民法教案，我来负责', '北岸大学法学院', '法律'],
  ])('%s', (prompt, customer, domain) => {
    expect(detect(prompt)).toMatchObject({ customer, domain });
  });

  test.each([
    '华岳这个项目做得不错，我也要开一个法律教案',
    '华岳这单先放放，我做法律教案',
    '华岳这次没来，我做法律教案',
    '又是华岳，烦死了。不管它，我做法律教案',
    '给华岳做法律教案，甲方是康屿',
  ])('%s is not for 华岳', (prompt) => {
    expect(detect(prompt).category).toBe('二');
    expect(detect(prompt).customer).not.toBe('华岳金融');
  });

  test.each([
    '华岳地产',
    '青穗农机',
    '维拉生物',
    '拓墨建工有限公司',
    '上海量叶网络科技',
    '东方康屿',
    '智训通',
    'Veyra Robotics',
  ])('%s is not the known customer inside its name', (customer) => {
    for (const prompt of [
      `给${customer}做法律教案`,
      `我做${customer}的法律教案`,
      `接了个法律教案，甲方是${customer}`,
    ])
      expect(detect(prompt)).toMatchObject({ customer, isNewCustomer: true, domain: '法律' });
  });

  test.each([
    ['给华岳金融有限公司做教案', '华岳金融'],
    ['给青穗公司做教案', '青穗'],
    ['给北京华岳做教案', '华岳金融'],
    ['给砚池智能科技做教案', '北京砚池智能科技有限公司'],
    ['我做青穗农业教案', '青穗'],
    ['我做维拉数据分析教案', 'Veyra'],
    ['华岳那边要一批教案，我接了', '华岳金融'],
    ['Starting lesson plans for Veyra Inc.', 'Veyra'],
  ])('%s keeps the known customer', (prompt, customer) => {
    expect(detect(prompt)).toMatchObject({ customer, isNewCustomer: false });
  });
});

test.each([
  ['我做 12 案例 ECC-2026-014', null],
  ['ECC-2026-014 金融出题，今天启动', null],
  ['给华岳做 ECC-2026-014 金融出题', '华岳'],
  ['给鼎盛做金融出题，参考 ECC-2026-014', '鼎盛'],
])("a customer's project number neither names nor hides a customer: %s", (prompt, customer) => {
  const row = { aliases: [], baseToken: null, baseFolder: null };
  const registry = new CustomerDirectory([
    { ...row, customer: '华岳', projects: ['ECC-2026-014'] },
    { ...row, customer: '鼎盛', projects: [] },
  ]);
  expect(detect(prompt, registry)).toMatchObject({ category: '一', customer });
});

describe("the system's dictionary", () => {
  test.each([
    [KICK_OFF, false],
    ['给华岳做金融出题', false],
    ['我做 CAD 知识教案', false],
    ['Starting an agent benchmark for Bexley', false],
    ['给禾众医药做教案', true],
  ])('for %s is loaded: %s', async (prompt, isAsked) => {
    vi.resetModules();
    const cold = await import('../../main/intent/detect.ts');
    const segment = vi.spyOn(Intl.Segmenter.prototype, 'segment');
    onTestFinished(() => segment.mockRestore());
    expect(cold.detectIntent(prompt, rules, labelledCustomers()).category).not.toBeNull();
    expect(segment.mock.calls.length > 0).toBe(isAsked);
  });

  test('is left out only where it changes nothing', () => {
    const [lexicon, weights] = [lexiconOf(rules), learnedWeights().customer];
    const changed = trainingPrompts().filter(({ prompt, category, customers: registry }) => {
      if (!category) return false;
      const { text, words } = readPrompt(prompt, rules, registry);
      const asked = chooseCustomer(customerOptions(text, words, lexicon), weights);
      const settled = withoutDictionary(text, words, lexicon, weights);
      return settled && settled.customer?.answer !== asked?.answer;
    });
    expect(changed.map(({ prompt }) => prompt)).toEqual([]);
  });
});

test('only the line that is defined by its subject has a domain for other subjects', () => {
  expect(detect('我做风筝知识教案').domain).toBe('其他');
  expect(detect('我做历史方向的垂域出题')).toMatchObject({ category: '一', domain: null });
});

test('a new contract is not the legal domain', () => {
  expect(detect('给 Veyra 搭 SWE-bench 评测，新合同')).toMatchObject({ category: '三', domain: null });
});

test.each(['写第 3 篇教案', '把这 12 道题的格式改一下', '用贵州茅台的年报出一道题'])(
  '%s is work on a project, not its start',
  (prompt) => {
    expect(detect(prompt)).toEqual(NO_INTENT);
  },
);

test('matched phrases are given as typed', () => {
  expect(detect('幫鹿鳴做ＣＡＤ知識教案').matchedPhrases).toEqual(['知識教案', 'ＣＡＤ', '鹿鳴']);
});

describe('what Claude Code puts around a prompt', () => {
  test.each([
    `<ide_opened_file>The user opened 评测.md</ide_opened_file>\n${KICK_OFF}`,
    `<ide_selection>${'为 Veyra 做评测\n'.repeat(5000)}</ide_selection>${KICK_OFF}`,
    `<system-reminder>a</system-reminder>\n<ide_selection>b</ide_selection> ${KICK_OFF}`,
    `${KICK_OFF}\n<system-reminder>取消</system-reminder>`,
    `<pasted_content id="1">${KICK_OFF}</pasted_content id="1">`,
    `\ufeff${KICK_OFF}\r\n`,
  ])('is removed (%#)', (prompt) => {
    expect(ownWords(prompt)).toBe(KICK_OFF);
  });

  test.each([
    `<task-notification>${KICK_OFF}</task-notification>`,
    `<agent-message from="a">${KICK_OFF}`,
    `<cross-session-message>${KICK_OFF}`,
    `<ide_selection>${KICK_OFF}`,
    `/rename ${KICK_OFF}`,
  ])('%s is no kick-off', (prompt) => {
    expect(detect(prompt)).toEqual(NO_INTENT);
  });

  test.each(['/plan', '/agent-knowledge-task', '/ecc:agent-knowledge-task'])(
    '%s passes the words on',
    (command) => {
      expect(detect(`${command} ${KICK_OFF}`)).toEqual(detect(KICK_OFF));
    },
  );

  test('only the beginning of a long prompt is read', () => {
    expect(ownWords('字'.repeat(2e6))).toHaveLength(MAX_PROMPT_CHARACTERS);
    expect(detect(`${KICK_OFF}\n${'资料'.repeat(1e6)}`).category).toBe('二');
    expect(detect(`${'资料'.repeat(1e6)}\n${KICK_OFF}`)).toEqual(NO_INTENT);
  });
});

test('any prompt gives an empty intent or a whole one, quoting only what was typed', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      '我做',
      '给',
      '教案',
      '评测',
      '出题',
      '法律',
      '青穗',
      'Acme',
      '科技',
      '，',
      '“',
      '\n',
      '|',
      '#',
      '😀',
    ),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const prompt = pieces.join('');
      const intent = detect(prompt);
      const whole = {
        skill: SKILLS[intent.category],
        confidence: expect.toSatisfy((value) => value > 0.5 && value <= 1),
      };
      expect(intent).toMatchObject(intent.category ? whole : NO_INTENT);
      for (const phrase of intent.matchedPhrases) expect(ownWords(prompt)).toContain(phrase);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('phrases and keywords are found in any text, and never cut from their neighbours', () => {
  const words = lexiconOf(rules).wordsIn(
    fold('做法律教案：合同、法條。輸出題目的工程师用 SWE bench 看 decade 案例'),
  );
  const topics = words
    .filter(({ kind }) => kind === 'phrase' || kind === 'keyword')
    .map(({ topic }) => topic);
  expect(topics).toEqual(['法律', '二', '法律', '法律', '三']);
});

describe('quality', () => {
  test('the weights fit the rules and the labelled prompts', () => {
    const score = scoreIntents(trainingPrompts(), detect);
    expect(score.allRight).toBeGreaterThan(0.97);
    expect(score.falseTriggers).toBeLessThan(0.01);
  });

  test('prompts that were never trained on meet the targets', () => {
    const score = scoreIntents(promptsIn('heldout'), detect);
    expect(score.allRight).toBeGreaterThanOrEqual(0.9);
    expect(score.caught).toBeGreaterThanOrEqual(0.96);
    expect(score.falseTriggers).toBeLessThanOrEqual(0.015);
    expect(score.wrongKnown).toBe(0);
    expect(score.invented).toBeLessThanOrEqual(3);
  });

  test("the baseline is the design note's", () => {
    const score = scoreIntents(promptsIn('.'), designNoteDetector);
    expect(score.caught).toBeCloseTo(0.12, 1);
  });
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CustomerDirectory } from '../../main/customers/directory.ts';
import { detectIntent } from '../../main/intent/detect.ts';
import { NO_INTENT } from '../../main/intent/intent.ts';
import { bundledRules } from '../../main/intent/rules.ts';
import {
  INTENT_DATA,
  labelledCustomers,
  readJsonLines,
  type Answer,
  type LabelledPrompt,
} from './intent-prompts.ts';

export type Detector = (prompt: string) => Answer;

/** Shares from 0 to 1; null where the set has no prompt of that sort. */
export interface IntentScore {
  prompts: number;
  /** Line, domain, customer and new or known all right. */
  allRight: number | null;
  /** Kick-offs given a line. */
  caught: number | null;
  /** Other prompts given a line. */
  falseTriggers: number | null;
}

export type IntentRow = IntentScore & { set: string; detector: string };

const FIELDS = ['category', 'domain', 'customer', 'isNewCustomer'] as const;

export function scoreIntents(prompts: LabelledPrompt[], detect: Detector): IntentScore {
  const results = prompts.map((label) => ({ label, answer: detect(label.prompt) }));
  type Test = (result: (typeof results)[number]) => unknown;
  const share = (among: Test, counted: Test) => {
    const group = results.filter(among);
    return group.length > 0 ? group.filter(counted).length / group.length : null;
  };
  const triggered: Test = ({ answer }) => answer.category;
  return {
    prompts: prompts.length,
    allRight: share(Boolean, ({ label, answer }) => FIELDS.every((field) => label[field] === answer[field])),
    caught: share(({ label }) => label.category, triggered),
    falseTriggers: share(({ label }) => !label.category, triggered),
  };
}

const NOTE_LINES = {
  一: /我做.*(12 ?案例|出题|垂域出题|案例.*ECC[-\s]?\d+)/i,
  二: /我做.*(知识教案|领域知识|6 ?领域)/i,
  三: /我做.*(agent.*基准|端到端评测|L3 ?基准|SWE[-\s]?bench)/i,
};
const NOTE_DOMAINS = {
  金融: /金融|风控|量化|财报|宏观经济/,
  法律: /法律|法条|案例分析|合同|司法/,
  医疗: /医疗|临床|药物|医学影像|循证/,
  工程: /工程|CAD|结构计算|电路|编程自动化/,
  农业: /农业|作物|病虫害|土壤|精准农业/,
};
const NOTE_CUSTOMER = /(?:为|给|帮)([A-Z][A-Za-z0-9]+|[一-龥]{2,8})(?:.*?)(?:做|开发|交付)/;

/** The baseline: the regular expressions of the original design note. */
export function designNoteDetector(customers: CustomerDirectory): Detector {
  return (prompt) => {
    const first = (patterns: Record<string, RegExp>) =>
      Object.entries(patterns).find(([, pattern]) => pattern.test(prompt))?.[0] ?? null;
    const category = first(NOTE_LINES);
    if (!category) return NO_INTENT;
    const typed = NOTE_CUSTOMER.exec(prompt)?.[1];
    const known = typed ? customers.byName(typed) : undefined;
    const customer = known?.customer ?? typed ?? null;
    return { category, domain: first(NOTE_DOMAINS), customer, isNewCustomer: Boolean(typed) && !known };
  };
}

/** Every question of the BEIR-layout sets in `folder`. None is a kick-off. */
function publicQuestions(folder: string): LabelledPrompt[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readJsonLines<{ text: string }>(join(folder, name, 'queries.jsonl')))
    .map(({ text }) => ({ ...NO_INTENT, prompt: text }));
}

/** The product beside the baseline, on each set. */
export function intentTable(retrievalFolder?: string): IntentRow[] {
  const [rules, customers] = [bundledRules(), labelledCustomers()];
  const detectors: Record<string, Detector> = {
    'ECC Intent': (prompt) => detectIntent(prompt, rules, customers),
    'Design note patterns': designNoteDetector(customers),
  };
  const sets = {
    'held out': readJsonLines(join(INTENT_DATA, 'heldout.jsonl')),
    'dev (trained on)': readJsonLines(join(INTENT_DATA, 'dev.jsonl')),
    ...(retrievalFolder && { 'public questions': publicQuestions(retrievalFolder) }),
  };
  return Object.entries(sets).flatMap(([set, prompts]) =>
    Object.entries(detectors).map(([detector, detect]) => ({
      set,
      detector,
      ...scoreIntents(prompts, detect),
    })),
  );
}

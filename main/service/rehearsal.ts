import { answerHook } from '../briefing/answer.ts';
import { remind } from '../briefing/reminders.ts';
import { oddsOfWork } from '../briefing/work-prompt.ts';
import type { Parts } from './parts.ts';
import { pipelineOf, retrieverOf } from './retriever.ts';

const TIMEOUT_MS = 1000;
const MAX_TOPICS = 20;

/** Known and new customers, in Chinese and in English, reach different parts of the detector. */
const kickOffsFor = (work: string, known: string) => [
  `我做${work}，甲方是${known}`,
  `刚接了试演科技的单子，要做 30 份${work}，下个月底交付，格式参考${known}上次那批`,
  `New project from Rehearsal Labs: ${work}, 12 items, due 2030-01-31. 先帮我起个头。`,
];

/**
 * Answers a kick-off and a work prompt for each line and domain, and keeps nothing of it. A PM has few kick-offs in a
 * day, and each would otherwise wait for code to be compiled and for its topic's lessons to be read.
 */
export async function rehearse(parts: Parts, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  const context = await parts.context();
  const { rules, directory } = context;
  // Making a retriever trades decisions with the team's share, so one serves throughout.
  const retriever = await retrieverOf(parts, TIMEOUT_MS);
  const pipeline = { ...pipelineOf(parts, TIMEOUT_MS), retriever: async () => retriever };
  const trial = { kind: 'prompt', id: '', session: '', cwd: parts.home, isProbe: true } as const;
  const topics = rules.lines.flatMap((line) => rules.domains.map(({ name }) => ({ line, domain: name })));
  for (const [at, { line, domain }] of topics.slice(0, MAX_TOPICS).entries()) {
    const customer = directory.customers[at]?.customer ?? '试演';
    const kickOffs = kickOffsFor(domain + line.shortName, customer);
    if (signal.aborted) return;
    await answerHook({ ...trial, prompt: kickOffs[at % kickOffs.length] ?? '' }, pipeline);
    if (signal.aborted) return;
    const prompt = `这批${line.shortName}质检完就交付`;
    const scope = { category: line.category, domain, customer, question: undefined };
    await remind({ prompt, odds: oddsOfWork(prompt), reminded: [] }, scope, context, retriever);
  }
}

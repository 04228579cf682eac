import { answerHook } from '../briefing/answer.ts';
import { sentenceFor } from '../briefing/next-steps.ts';
import { remind } from '../briefing/reminders.ts';
import { oddsOfWork } from '../briefing/work-prompt.ts';
import type { Parts } from './parts.ts';
import { pipelineOf } from './retriever.ts';

const TIMEOUT_MS = 1000;
const MAX_REHEARSALS = 20;
const NEW_CUSTOMER = '试演科技';

/**
 * Answers a kick-off and a work prompt for each line and domain, and keeps nothing of it. A PM has few kick-offs in a
 * day, and each would otherwise wait for code to be compiled and for its topic's lessons to be read.
 */
export async function rehearse(parts: Parts, signal: AbortSignal): Promise<void> {
  const context = await parts.context();
  const { rules, directory, settings } = context;
  if (settings.paused) return;
  const pipeline = pipelineOf(parts, TIMEOUT_MS);
  const topics = rules.lines.flatMap((line) => rules.domains.map(({ name }) => ({ line, domain: name })));
  for (const [at, { line, domain }] of topics.slice(0, MAX_REHEARSALS).entries()) {
    const customer = directory.customers[at]?.customer ?? NEW_CUSTOMER;
    const scope = { category: line.category, domain, customer, question: undefined };
    const prompt = sentenceFor(scope, line);
    if (signal.aborted) return;
    await answerHook(
      { kind: 'prompt', prompt, id: '', session: '', cwd: parts.home, isProbe: true },
      pipeline,
    );
    if (signal.aborted) return;
    await remind(
      { prompt, odds: oddsOfWork(prompt), reminded: [] },
      scope,
      context,
      await pipeline.retriever(await parts.context()),
    );
  }
}

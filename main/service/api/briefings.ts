import * as v from 'valibot';
import { answerHook } from '../../briefing/answer.ts';
import type { Briefing } from '../../briefing/briefing.ts';
import { composeBriefing } from '../../briefing/compose.ts';
import { NEW_CONVERSATION } from '../../briefing/conversation.ts';
import { CorrectionSchema } from '../../briefing/corrections.ts';
import { noticesOf } from '../../briefing/notices.ts';
import { RatingSchema } from '../../lessons/marks.ts';
import { applyCorrection } from '../correcting.ts';
import type { Parts } from '../parts.ts';
import { pipelineOf, retrieverOf } from '../retriever.ts';
import { method, NOTHING, text } from './method.ts';

/** The hook waits 600 ms for its answer. */
const HOOK_TIMEOUT_MS = 200;
export const PREVIEW_TIMEOUT_MS = 10_000;

const ofEvent = {
  id: text,
  session: text,
  cwd: text,
  transcript: v.optional(text),
  isProbe: v.boolean(),
  expiresAt: v.optional(v.number()),
};
const HookEventSchema = v.variant('kind', [
  v.object({ ...ofEvent, kind: v.picklist(['started', 'compacted']) }),
  v.object({ ...ofEvent, kind: v.picklist(['prompt', 'answered']), prompt: v.string() }),
]);

/** The briefing that a kick-off would get in a new conversation in `cwd`. Nothing is recorded. */
export async function previewBriefing(
  parts: Parts,
  prompt: string,
  cwd: string,
  overrides: { includeToken?: boolean } = {},
): Promise<Briefing | null> {
  const context = await parts.context();
  const reading = parts.reader.read(prompt, context);
  if (!reading.intent.category) return null;
  await parts.lessonsReady();
  const scope = await parts.reader.scopeOf(cwd, NEW_CONVERSATION, context, reading);
  const settings = { ...context.settings, ...overrides };
  return composeBriefing(
    { scope, cwd, reading },
    { ...context, settings },
    await retrieverOf(parts, PREVIEW_TIMEOUT_MS),
  );
}

export const briefingMethods = {
  hook: method(HookEventSchema, (parts, event) =>
    answerHook(event, {
      ...pipelineOf(parts, HOOK_TIMEOUT_MS),
      afterwards: (record) =>
        setImmediate(() => void record().then(() => parts.changed('briefings', 'bases'))),
    }),
  ),

  detect: method(
    v.object({ prompt: v.string() }),
    async (parts, { prompt }) => parts.reader.read(prompt, await parts.context()).intent,
  ),

  /** What is wrong with the files that every answer depends on. Fails if the settings are broken. */
  notices: method(NOTHING, async (parts) => {
    await parts.settings();
    return noticesOf(await parts.context());
  }),

  brief: method(v.object({ prompt: v.string(), cwd: v.optional(text) }), (parts, { prompt, cwd }) =>
    previewBriefing(parts, prompt, cwd ?? parts.home),
  ),

  history: method(NOTHING, async ({ history, reader }) => {
    history.dropOlderThan((await reader.context()).settings.historyDays);
    return history.list();
  }),

  /** Every project's, newest first, and what the PM thought of each lesson. */
  reminders: method(NOTHING, ({ history, marks }) => ({
    reminders: history.reminders(),
    ratings: marks.file.read().ratings,
  })),

  /** A lesson that is `notUseful` is not given as a reminder again, and a `useful` one is given sooner. */
  rateReminder: method(
    v.object({ key: text, rating: v.nullable(RatingSchema) }),
    ({ marks }, { key, rating }) => marks.rate(key, rating),
    ['briefings'],
  ),

  clearHistory: method(
    NOTHING,
    async ({ history, suggestions }) => {
      history.clear();
      await suggestions.forgetAll();
    },
    ['briefings', 'bases'],
  ),

  corrections: method(NOTHING, ({ reader }) => reader.corrections.all()),

  correct: method(
    v.object({ ...CorrectionSchema.entries, card: v.optional(text) }),
    (parts, { card, ...correction }) => applyCorrection(parts, correction.prompt, correction, card),
    ['briefings', 'bases'],
  ),

  forgetCorrection: method(
    v.object({ prompt: text }),
    (parts, { prompt }) => applyCorrection(parts, prompt),
    ['briefings', 'bases'],
  ),
};

import * as v from 'valibot';
import { answerHook } from '../../briefing/answer.ts';
import type { Briefing } from '../../briefing/briefing.ts';
import { composeBriefing, noticesOf } from '../../briefing/compose.ts';
import { CorrectionSchema } from '../../briefing/corrections.ts';
import { isKickOff } from '../../briefing/reader.ts';
import { within } from '../../platform/within.ts';
import { lessonFinder } from '../find-lessons.ts';
import type { Parts } from '../parts.ts';
import { method, NOTHING, text } from './method.ts';

/** The hook waits 600 ms for its answer. */
const HOOK_PATIENCE_MS = 200;
const PREVIEW_PATIENCE_MS = 10_000;

const HookEventSchema = v.variant('kind', [
  v.object({ kind: v.literal('compacted'), session: text }),
  v.object({
    kind: v.literal('prompt'),
    id: text,
    session: text,
    cwd: text,
    prompt: v.string(),
    isProbe: v.boolean(),
  }),
]);

/** The briefing that a prompt would get. Nothing is recorded. */
export async function previewBriefing(
  parts: Parts,
  prompt: string,
  cwd: string,
  overrides: { includeToken?: boolean } = {},
): Promise<Briefing | null> {
  const reading = parts.reader.read(prompt, await parts.context());
  if (!isKickOff(reading)) return null;
  await parts.lessonsReady();
  const kickOff = { ...reading, settings: { ...reading.settings, ...overrides } };
  return composeBriefing(kickOff, cwd, lessonFinder(parts, PREVIEW_PATIENCE_MS));
}

export const briefingMethods = {
  hook: method(HookEventSchema, async (parts, event) => {
    const answer = await answerHook(event, parts.reader, async () => {
      await within(HOOK_PATIENCE_MS, parts.lessonsReady());
      return { history: parts.history, findLessons: lessonFinder(parts, HOOK_PATIENCE_MS), isOffline: false };
    });
    if (answer) parts.changed('briefings', 'bases');
    return answer;
  }),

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

  clearHistory: method(NOTHING, ({ history }) => history.clear(), ['briefings']),

  corrections: method(NOTHING, ({ reader }) => reader.corrections.all()),

  correct: method(
    CorrectionSchema,
    ({ reader }, correction) => reader.corrections.set(correction.prompt, correction),
    ['briefings'],
  ),

  forgetCorrection: method(
    v.object({ prompt: text }),
    ({ reader }, { prompt }) => reader.corrections.set(prompt),
    ['briefings'],
  ),
};

import { basename } from 'node:path';
import type { Rules } from '../intent/rules-schema.ts';
import { topicsIn } from '../intent/topics.ts';
import type { Labels } from '../lessons/catalog.ts';
import type { Hit } from '../lessons/lesson.ts';
import { evidenceOf, scoreOf } from '../lessons/search.ts';
import type { RankedLesson, Reason } from './briefing.ts';
import { spells } from './labels.ts';

/** Fitted to the `tune` kick-offs in test/data, then rounded. The text's own evidence weighs 1. */
const WEIGHT = { category: 0.45, domain: 0.3, customer: 0.8, experience: 0.5, pinned: 4 };
/** Being about another line or domain counts for more than being about the right one. */
const CONFLICT_WEIGHT = 0.8;
/** Below this a lesson is filler. Without the model, the text gives less evidence. */
const ENOUGH = { hybrid: 1.25, keywords: 0.8 };

/** A mention in a title or heading says what a lesson is about; it takes this many in the text to say as much. */
const MENTIONS_FOR_CERTAINTY = 3;

/** The words of someone telling how a project went, which set a lesson apart from a manual on the same subject. */
const EXPERIENCE =
  /教训|复盘|踩坑|踩过|的坑|下次|返工|退回|退稿|打回|验收|交付|甲方|客户(?!端)|我们.{0,8}才|发生了什么|根因|lessons? learn|postmortem|what happened|next time|rework|the (?:customer|client)/i;

export interface Topic {
  category: string;
  domain: string | null;
  labels: Labels;
  rules: Rules;
}

/** From 1 (about `own`) through 0 (cannot tell) to -1 (about something else). */
function fitOf(own: string | null, inHeadings: Map<string, number>, inText: Map<string, number>): number {
  const strength = (name: string) =>
    (inHeadings.get(name) ?? 0) * MENTIONS_FOR_CERTAINTY + (inText.get(name) ?? 0);
  const rivals = [...inHeadings.keys(), ...inText.keys()].filter((name) => name !== own);
  const lead = (own ? strength(own) : 0) - Math.max(0, ...rivals.map(strength));
  return Math.max(-1, Math.min(1, lead / MENTIONS_FOR_CERTAINTY));
}

/** How well a hit suits a kick-off. Front matter is believed; without it, the words of the lesson are read. */
export function judge(hit: Hit, topic: Topic, isPinned: boolean): RankedLesson {
  const { lesson } = hit;
  const { labels, rules } = topic;
  const headings = [
    ...new Set([basename(lesson.path, '.md'), lesson.title, hit.heading, ...lesson.tags]),
  ].join('\n');
  const inHeadings = topicsIn(headings, rules);
  const inText = topicsIn(hit.text, rules);
  const stated = (spellings: string[], label: string) => (spells(spellings, label) ? 1 : -1);
  const category = lesson.category
    ? stated(labels.category, lesson.category)
    : fitOf(topic.category, inHeadings.categories, inText.categories);
  const domain = lesson.domain
    ? stated(labels.domain, lesson.domain)
    : fitOf(topic.domain, inHeadings.domains, inText.domains);
  const isLabelled = Boolean(lesson.category ?? lesson.domain ?? lesson.customers[0]);
  const signs = {
    category,
    domain,
    customer: Number(lesson.customers.some((name) => spells(labels.customer, name))),
    experience: Number(isLabelled || EXPERIENCE.test(`${headings}\n${hit.text}`)),
    pinned: Number(isPinned),
  };

  const names = Object.keys(WEIGHT) as (keyof typeof WEIGHT)[];
  const weighed = names.map((name) => signs[name] * (signs[name] < 0 ? CONFLICT_WEIGHT : WEIGHT[name]));
  const evidence = weighed.reduce((sum, part) => sum + part, evidenceOf(hit));
  const reasons = names.filter((name): name is Reason => name !== 'experience' && signs[name] > 0);
  const isRelevant = evidence >= ENOUGH[hit.meaning === null ? 'keywords' : 'hybrid'];
  return { ...hit, score: scoreOf(evidence), reasons, isRelevant };
}

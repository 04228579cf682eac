import { basename } from 'node:path';
import type { Labels } from '../lessons/catalog.ts';
import type { Hit } from '../lessons/lesson.ts';
import { CERTAIN_MENTIONS } from '../lessons/mentions.ts';
import { evidenceOf, scoreOf } from '../lessons/search.ts';
import type { RankedLesson, Reason } from './briefing.ts';
import { spells } from './labels.ts';

/** Chosen on the `tune` kick-offs in test/data. The text's own evidence weighs 1. */
const WEIGHT = { category: 0.45, domain: 0.3, customer: 0.8, experience: 0.5, pinned: 4 };
/** Being about another line or domain counts for more than being about the right one. */
const CONFLICT_WEIGHT = 0.8;
/** Below this a lesson is filler. Without the model, the text gives less evidence. */
const ENOUGH = { hybrid: 1.25, keywords: 0.8 };

/** The words of someone telling how a project went, which set a lesson apart from a manual on the same subject. */
const EXPERIENCE =
  /教训|复盘|踩坑|踩过|的坑|下次|返工|退回|退稿|打回|验收|交付|甲方|客户(?!端)|我们.{0,8}才|发生了什么|根因|lessons? learn|postmortem|what happened|next time|rework|the (?:customer|client)/i;

export interface Topic {
  category: string;
  domain: string | null;
  labels: Labels;
}

/** From 1 (about `own`) through 0 (cannot tell) to -1 (about something else). */
function fitOf(own: string | null, strengths: Record<string, number>): number {
  const rivals = Object.entries(strengths).map(([name, strength]) => (name === own ? 0 : strength));
  const lead = (strengths[own ?? ''] ?? 0) - Math.max(0, ...rivals);
  return Math.max(-1, Math.min(1, lead / CERTAIN_MENTIONS));
}

/** How well a hit suits a kick-off. Front matter is believed; without it, the words of the lesson are read. */
export function judge(hit: Hit, topic: Topic, isPinned: boolean): RankedLesson {
  const { lesson, mentions } = hit;
  const { labels } = topic;
  const stated = (spellings: string[], label: string) => (spells(spellings, label) ? 1 : -1);
  const category = lesson.category
    ? stated(labels.category, lesson.category)
    : fitOf(topic.category, mentions.categories);
  const domain = lesson.domain ? stated(labels.domain, lesson.domain) : fitOf(topic.domain, mentions.domains);
  const isLabelled = Boolean(lesson.category ?? lesson.domain ?? lesson.customers[0]);
  const signs = {
    category,
    domain,
    customer: Number(lesson.customers.some((name) => spells(labels.customer, name))),
    experience: Number(
      isLabelled || EXPERIENCE.test([basename(lesson.path), lesson.title, hit.heading, hit.text].join('\n')),
    ),
    pinned: Number(isPinned),
  };

  const names = Object.keys(WEIGHT) as (keyof typeof WEIGHT)[];
  const weighed = names.map((name) => signs[name] * (signs[name] < 0 ? CONFLICT_WEIGHT : WEIGHT[name]));
  const evidence = weighed.reduce((sum, part) => sum + part, evidenceOf(hit));
  const reasons = names.filter((name): name is Reason => name !== 'experience' && signs[name] > 0);
  const isRelevant = evidence >= ENOUGH[hit.meaning === null ? 'keywords' : 'hybrid'];
  return { ...hit, score: scoreOf(evidence), reasons, isRelevant };
}

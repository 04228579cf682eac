// What a PM says about a lesson, a file, a folder or a name.
import * as v from 'valibot';
import type { CustomerDirectory } from '../../customers/directory.ts';
import { nameKey } from '../../customers/name-finder.ts';
import { baseOf } from '../../customers/name-history.ts';
import { isMarkdown } from '../../documents/formats.ts';
import type { Decision } from '../../lessons/decisions.ts';
import { foldersOf, samplesFolder } from '../../lessons/folders.ts';
import { lessonsIn, sourceAt } from '../../lessons/index/read.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { PinSchema, type DecidedCustomer } from '../../lessons/statements.ts';
import { isInside } from '../../platform/paths.ts';
import { Problem } from '../../platform/problem.ts';
import type { Parts } from '../parts.ts';
import { ownDocument } from './lessons.ts';
import { method, text } from './method.ts';

const name = v.pipe(text, v.trim(), v.nonEmpty());
/** With a key, one lesson of a file. Without, a file or a folder. */
const subject = { path: text, key: v.optional(text) };

const VerdictSchema = v.object({
  ...subject,
  /** None for the team. */
  customers: v.optional(v.array(name)),
  standing: v.optional(v.picklist(['holds', 'retired', 'dismissed'])),
});

const GONE = {
  zh: '这条教训已不在原处，请刷新后再试。',
  en: 'That lesson is no longer there. Refresh, and try again.',
};

function lessonAt(parts: Parts, path: string, key: string): Lesson {
  const lesson = lessonsIn(parts.library.index, path).find((each) => each.key === key);
  if (lesson) return lesson;
  throw new Problem(GONE);
}

/** The registry's name for a customer, or a new one's as typed. An alias that several share is refused. */
export function fullName(typed: string, directory: CustomerDirectory): string {
  const holders = directory.holdersOf(typed).map(({ customer }) => customer);
  if (holders.length <= 1) return holders[0] ?? typed;
  throw new Problem({
    zh: `“${typed}”可以指 ${holders.join('、')}，请写全名。`,
    en: `"${typed}" may mean ${holders.join(' or ')}. Give the full name.`,
  });
}

async function decidedCustomer(parts: Parts, typed: string): Promise<DecidedCustomer> {
  const { directory } = await parts.context();
  const row = directory.byName(fullName(typed, directory));
  return row ? { name: row.customer, base: baseOf(row) } : { name: typed, base: null };
}

type Verdict = v.InferOutput<typeof VerdictSchema>;

async function decisionOf(parts: Parts, { path, key, customers, standing }: Verdict): Promise<Decision> {
  await parts.lessonsReady();
  if (!foldersOf((await parts.context()).settings).some((folder) => isInside(folder, path))) {
    throw new Problem({ zh: `${path} 不在教训文件夹里。`, en: `${path} is not in a lesson folder.` });
  }
  const source = key ? lessonAt(parts, path, key).source : sourceAt(parts.library.index, path);
  return {
    about: key ? 'lesson' : source ? 'file' : 'folder',
    path,
    key,
    contents: source ? [source.content] : [],
    ...(customers && { customers: await Promise.all(customers.map((each) => decidedCustomer(parts, each))) }),
    ...(standing && { standing }),
  };
}

/** Settles once the index follows the decision. Returns what had been said before, for `undoDecision`. */
export async function decide(parts: Parts, verdict: Verdict): Promise<Verdict> {
  const { path, key } = verdict;
  const decision = await decisionOf(parts, verdict);
  const earlier = parts.decisions.read().decisions.find((each) => each.path === path && each.key === key);
  const before = {
    path,
    key,
    customers: earlier?.customers?.map((each) => each.name),
    standing: earlier?.standing,
  };
  await parts.decisions.decide(decision);
  await parts.followDecisions();
  return before;
}

export const decidingMethods = {
  /** Says whose a lesson, file or folder is, or whether it holds. */
  decide: method(VerdictSchema, decide, ['lessons']),

  /** Puts back what `decide` returned. */
  undoDecision: method(
    VerdictSchema,
    async (parts, before) => {
      const earlier = (before.customers ?? before.standing) && (await decisionOf(parts, before));
      await parts.decisions.forget(before);
      if (earlier) await parts.decisions.decide(earlier);
      await parts.followDecisions();
    },
    ['lessons'],
  ),

  forgetDecision: method(
    v.object(subject),
    async (parts, input) => {
      await parts.decisions.forget(input);
      await parts.followDecisions();
    },
    ['lessons'],
  ),

  /**
   * Says whom a name or project number stands for. Null: it is no customer's. Absent: forgets what was said.
   * Returns the input that undoes it.
   */
  decideName: method(
    v.object({ name, customer: v.nullish(name) }),
    async (parts, input) => {
      const customer =
        typeof input.customer === 'string' ? await decidedCustomer(parts, input.customer) : input.customer;
      const earlier = parts.decisions.read().names.find((each) => nameKey(each.name) === nameKey(input.name));
      await parts.decisions.decideName(input.name, customer);
      await parts.followDecisions();
      return { name: input.name, customer: earlier && (earlier.customer?.name ?? null) };
    },
    ['lessons'],
  ),

  markLesson: method(
    v.object({ path: text, key: text, hidden: v.boolean(), pins: v.array(PinSchema) }),
    (parts, { path, key, ...mark }) => parts.marks.set(lessonAt(parts, path, key), mark),
    ['lessons'],
  ),

  /** A whole Markdown file is retired in its front matter, for all the team. Nothing else is ever rewritten. */
  retireLesson: method(
    v.object({ ...subject, retired: v.boolean() }),
    async (parts, { path, key, retired }) => {
      if ((await ownDocument(parts, path)).folder === samplesFolder()) {
        throw new Problem({
          zh: '示例不能修改，可以隐藏它。',
          en: 'A sample cannot be changed. Hide it instead.',
        });
      }
      const isWholeFile = !key || lessonAt(parts, path, key).isWhole;
      if (!isWholeFile || !isMarkdown(path)) {
        await decide(parts, { path, key, standing: retired ? 'retired' : 'holds' });
        return;
      }
      const { setRetired } = await import('../../documents/retire.ts');
      await setRetired(path, retired);
      await parts.decisions.forgetStandings(path);
      await parts.followDecisions();
    },
    ['lessons'],
  ),
};

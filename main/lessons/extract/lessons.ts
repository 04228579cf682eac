import { nameKey } from '../../customers/name-finder.ts';
import { digest } from '../../platform/digest.ts';
import type { FoundLesson, Owner, Standing } from '../lesson.ts';
import { isLabelled, type AdviceUnit } from './advice-units.ts';
import { dateIn, leadingDate } from './dates.ts';
import type { Paper } from './extract.ts';
import type { Names } from './names.ts';
import { joined, type Sentence } from './outline.ts';
import { narrowed } from './narrowing.ts';
import { isCommercialLabel, isContactEntry, safeHeading } from './secrets.ts';
import { isOldShortcut } from './standing.ts';
import { teamTextOf } from './team-text.ts';
import { likenessToManual, topicReader } from './topics.ts';

const SURE_ENOUGH_TO_SHARE = 0.5;
const MAX_FIND_BY_LENGTH = 300;
/** A log's `3/6 王敏：`, or a label such as `答：`. */
const LEAD_IN =
  /^(?:[[【(（]?(?:20\d\d[-/.年])?\d{1,2}[-/.月]\d{1,2}日?[\]】)）]?(?:\s+[\u3400-\u9fff]{2,3}[:：]|[:：\s])|(?:答|A|下次怎么做)[:：])\s*/;

/** Spacing, punctuation and a log's date do not make advice another. */
function keyOf({ advice }: AdviceUnit): string {
  const words = advice.map(({ text }) => text).join('');
  return digest(nameKey(words.replace(LEAD_IN, '')).replace(/[。.!;,]/g, ''));
}

function ownerOf({ sentences, advice, isWhole }: AdviceUnit): Owner {
  const owner = sentences.map((each) => each.owner).reduce(narrowed, advice[0].owner);
  const words =
    isWhole || owner.evidence !== 'none' ? undefined : sentences.find(({ unnamed }) => unnamed)?.unnamed;
  return words ? { customers: [], doubt: 'unreadable', evidence: 'text', words } : owner;
}

/** Words each piece of advice as a lesson, and passes what is decided about it on to its sentences. */
export function lessonsOf(units: AdviceUnit[], paper: Paper, names: Names): FoundLesson[] {
  if (units.length === 0) return [];
  const { frontMatter, title, ofFile, ofLessons, original = {} } = paper;
  const manual = isLabelled(frontMatter) ? 0 : likenessToManual(paper);
  const topicsOf = topicReader(paper, names.rules, manual);
  const isOnList = paper.labels.some(isCommercialLabel);
  const isCopy = units.some((unit) => keyOf(unit) in original);
  const teaches = (found: AdviceUnit) =>
    found.isWhole || !isContactEntry(found.unit.text, paper.labels) || ownerOf(found).customers.length > 0;

  return units.filter(teaches).map((found) => {
    const { section, unit, sentences, before, certainty, isWhole } = found;
    const textOf = (some: Sentence[]) => {
      const texts = some.map(({ safe }) => safe);
      return (isWhole ? texts.map((text) => text.trim()).join(' ') : joined(unit, texts)).replace(
        LEAD_IN,
        '',
      );
    };
    const [key, text, advice] = [keyOf(found), textOf(sentences), textOf(found.advice)];
    const date = leadingDate(unit.text, paper.date) ?? dateIn(section.heading) ?? paper.date;
    const ruling = ofLessons[key] ?? {};

    let standing: Standing = found.advice[0].standing;
    if (standing === 'holds' && !isWhole && isOldShortcut(advice, date)) standing = 'outdated';
    if (standing === 'holds' && isCopy) standing = original[key] ?? 'copy';
    standing = ruling.standing ?? ofFile.standing ?? standing;

    const owner = ruling.owner ?? ownerOf(found);
    const isAdviceShared =
      frontMatter.shared === 'advice' && owner.evidence === 'frontMatter' && !owner.doubt;
    const mayShare = owner.evidence === 'text' && certainty >= SURE_ENOUGH_TO_SHARE && !isOnList;
    const teamText = isAdviceShared ? advice : mayShare ? teamTextOf(advice, names) : null;

    for (const sentence of ruling.owner ? sentences : []) sentence.owner = owner;
    for (const sentence of found.advice) {
      sentence.lesson = { teamText };
      if (ruling.owner) sentence.unnamed = undefined;
      if (standing !== 'dismissed') sentence.standing = standing;
    }
    return {
      key,
      block: unit.block,
      heading: safeHeading((!isWhole && section.heading) || title),
      text,
      advice,
      teamText,
      owner,
      hasPrivatePlace: section.hasPrivatePlace,
      standing,
      certainty: Math.round(certainty * 100) / 100,
      manual,
      isWhole,
      date,
      topics: topicsOf(found),
      findBy: `${isWhole ? title : section.heading}\n${(before + text).slice(-MAX_FIND_BY_LENGTH)}`.trim(),
    };
  });
}

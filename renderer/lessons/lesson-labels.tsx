import { Archive, EyeOff, Lock, Pin } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Lesson } from '../../main/lessons/lesson.ts';
import type { Mark } from '../../main/lessons/marks.ts';
import { useAnswer } from '../api/answers.ts';
import { Badge } from '../controls/badge.tsx';
import { useLabels } from '../language/labels.ts';

export function useMark(path: string): Mark {
  return useAnswer('marks').data?.find((mark) => mark.path === path) ?? { path, hidden: false, pins: [] };
}

export const nameInFolder = ({ path, folder }: Lesson) => path.slice(folder.length).replace(/^[\\/]/, '');

/** Every lesson is named through this, so that a sample never passes for real history. */
export function LessonTitle({ lesson, heading }: { lesson: Lesson; heading?: string }) {
  const { t } = useTranslation();
  return (
    <span className="row lesson-title">
      {lesson.sample && <Badge tone="warning">{t('common.sample')}</Badge>}
      <strong className="clip">
        {heading || lesson.title}
        {heading && heading !== lesson.title && <span className="muted"> · {lesson.title}</span>}
      </strong>
    </span>
  );
}

interface Props {
  lesson: Lesson;
  /** For one line of a list. */
  isBrief?: boolean;
  /** Shown in place of the line, domain and date. */
  excerpt?: string;
}

/** Who may see a lesson, what the PM has done with it, and what it is about. */
export function LessonLabels({ lesson, isBrief, excerpt }: Props) {
  const { t } = useTranslation();
  const { lineName, domainName } = useLabels();
  const { hidden, pins } = useMark(lesson.path);
  const names = lesson.customers.join(', ');
  const pinNames = pins.map(({ kind, value }) =>
    ({ category: lineName, domain: domainName, customer: String })[kind](value),
  );
  const about = [lineName(lesson.category), domainName(lesson.domain), lesson.date]
    .filter(Boolean)
    .join(' · ');
  return (
    <>
      {lesson.retired && <Badge icon={Archive}>{t('lessons.retired')}</Badge>}
      {hidden && <Badge icon={EyeOff}>{t('lessons.hidden')}</Badge>}
      {pins.length > 0 && (
        <Badge tone="accent" icon={Pin}>
          {isBrief ? t('lessons.pinned') : t('lessons.pinnedTo', { name: pinNames.join(', ') })}
        </Badge>
      )}
      {names && (
        <Badge icon={lesson.shared ? undefined : Lock}>
          {isBrief ? names : t(lesson.shared ? 'lessons.shared' : 'lessons.confidential', { names })}
        </Badge>
      )}
      <span className="clip">{excerpt ?? (about || (isBrief && nameInFolder(lesson)))}</span>
    </>
  );
}

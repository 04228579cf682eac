import { Button } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import type { RankedLesson } from '../../main/briefing/briefing.ts';
import { Badge } from '../controls/badge.tsx';
import { LessonTitle } from '../lessons/lesson-labels.tsx';
import { useShell } from '../shell/shell.ts';

/** Lessons in their order, each with what earned it its place. Pressing one opens it. */
export function RankedLessons({ lessons, isQuoted }: { lessons: RankedLesson[]; isQuoted?: boolean }) {
  const { t } = useTranslation();
  const { go } = useShell();
  return (
    <ol className="card-list">
      {lessons.map(({ lesson, heading, line, text, score, meaning, keywords, reasons }) => (
        <li key={`${line}:${lesson.path}`}>
          <Button
            className="card-row"
            onPress={() => go({ screen: 'lessons', lesson: { path: lesson.path, line } })}
          >
            <span className="row">
              <LessonTitle lesson={lesson} heading={heading} />
              <span className="grow" />
              <span className="score" title={t('now.score')}>
                <span className="score-bar" style={{ backgroundSize: `${100 * score}% 100%` }} />
                {score.toFixed(2)}
              </span>
            </span>
            {isQuoted && <span className="clamp muted">{text}</span>}
            <span className="row wrap meta">
              {reasons.map((reason) => (
                <Badge key={reason} tone="accent">
                  {t(`now.${reason}`)}
                </Badge>
              ))}
              {meaning !== null && <span>{t('now.meaning', { value: meaning.toFixed(2) })}</span>}
              <span>{t('now.keywords', { value: keywords.toFixed(2) })}</span>
            </span>
          </Button>
        </li>
      ))}
    </ol>
  );
}

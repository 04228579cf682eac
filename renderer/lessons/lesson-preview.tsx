import { Archive, ArchiveRestore, Eye, EyeOff, FolderOpen, Pin, SquareArrowOutUpRight } from 'lucide-react';
import { lazy, memo, Suspense } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import type { Lesson } from '../../main/lessons/lesson.ts';
import { useAttempt } from '../api/actions.ts';
import { NOT_YET, useAnswer } from '../api/answers.ts';
import { useRested } from '../api/rested.ts';
import { Badge } from '../controls/badge.tsx';
import { Button, IconButton } from '../controls/button.tsx';
import { Answered, Loading } from '../controls/states.tsx';
import { useShell, type LessonPlace } from '../shell/shell.ts';
import { LessonLabels, LessonTitle, nameInFolder, useMark } from './lesson-labels.tsx';
import { PinDialog } from './pin-dialog.tsx';

// The Markdown parser is a quarter of the page's code, and the window opens without it.
const LessonText = lazy(async () => ({ default: (await import('./lesson-text.tsx')).LessonText }));

type Props = LessonPlace & { onOpen: (place: LessonPlace) => void };

export const LessonPreview = memo(function LessonPreview({ path, line, onOpen }: Props) {
  const { t } = useTranslation();
  return (
    <section className="lesson-preview" aria-label={t('lessons.preview')}>
      <Answered to={useAnswer('readLesson', { path })}>
        {({ lesson, markdown }) => (
          <>
            <LessonActions lesson={lesson} />
            {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
            <div className="detail" key={lesson.path} tabIndex={0}>
              <div className="lesson-page stack">
                <div className="row wrap meta">
                  {lesson.sample && <Badge tone="warning">{t('common.sample')}</Badge>}
                  <LessonLabels lesson={lesson} />
                </div>
                <Suspense fallback={<Loading />}>
                  <LessonText markdown={markdown} line={lesson.path === path ? line : undefined} />
                  <SimilarLessons path={path} line={line} onOpen={onOpen} />
                </Suspense>
              </div>
            </div>
          </>
        )}
      </Answered>
    </section>
  );
});

function LessonActions({ lesson }: { lesson: Lesson }) {
  const { t } = useTranslation();
  const { showDialog, toast } = useShell();
  const attempt = useAttempt();
  const { path, retired } = lesson;
  const mark = useMark(path);

  /** Sets or clears a flag that keeps the lesson out of briefings, and offers to take back setting it. */
  const flip = async (set: (isOn: boolean) => Promise<unknown>, isOn: boolean, text: string) => {
    if ((await set(isOn)) === undefined || !isOn) return;
    toast({ text, action: { label: t('common.undo'), run: () => set(false) } });
  };
  const setHidden = (hidden: boolean) => attempt('markLesson', { ...mark, hidden });
  const setRetired = (isOn: boolean) => attempt('retireLesson', { path, retired: isOn });
  return (
    <div className="lesson-actions">
      <span className="clip grow meta">{nameInFolder(lesson)}</span>
      <Button look="quiet" icon={Pin} onPress={() => showDialog(<PinDialog lesson={lesson} mark={mark} />)}>
        {t('lessons.pin')}
      </Button>
      <Button
        look="quiet"
        icon={mark.hidden ? Eye : EyeOff}
        onPress={() => void flip(setHidden, !mark.hidden, t('lessons.wasHidden'))}
      >
        {t(mark.hidden ? 'lessons.unhide' : 'lessons.hide')}
      </Button>
      {!lesson.sample && (
        <Button
          look="quiet"
          icon={retired ? ArchiveRestore : Archive}
          onPress={() => void flip(setRetired, !retired, t('lessons.wasRetired'))}
        >
          {t(retired ? 'lessons.unretire' : 'lessons.retire')}
        </Button>
      )}
      <IconButton
        icon={SquareArrowOutUpRight}
        label={t('lessons.openInEditor')}
        onPress={() => void attempt('openLesson', { path, in: 'editor' })}
      />
      <IconButton
        icon={FolderOpen}
        label={t('common.reveal')}
        onPress={() => void attempt('openLesson', { path, in: 'folder' })}
      />
    </div>
  );
}

function SimilarLessons({ path, line, onOpen }: Props) {
  const { t } = useTranslation();
  const place = `${line}:${path}`;
  const isResting = useRested(place) === place;
  const { data, isPlaceholderData } = useAnswer('similarLessons', isResting ? { path, line } : NOT_YET);
  if (!data?.length || isPlaceholderData) return null;
  return (
    <section className="similar" aria-label={t('lessons.similar')}>
      <div className="section-head">
        <h3>{t('lessons.similar')}</h3>
      </div>
      <ul className="card-list">
        {data.map((hit) => (
          <li key={hit.lesson.path}>
            <AriaButton
              className="card-row"
              onPress={() => onOpen({ path: hit.lesson.path, line: hit.line })}
            >
              <LessonTitle lesson={hit.lesson} heading={hit.heading} />
            </AriaButton>
          </li>
        ))}
      </ul>
    </section>
  );
}

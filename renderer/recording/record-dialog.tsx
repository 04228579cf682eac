import { Globe, Lock } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useAction } from '../api/actions.ts';
import { NOT_YET, useAnswer, useSetup } from '../api/answers.ts';
import { useRested } from '../api/rested.ts';
import { Dialog, DialogForm } from '../controls/dialog.tsx';
import { Choice, Field, Toggle } from '../controls/fields.tsx';
import { Fault } from '../controls/states.tsx';
import { TopicFields, topicOf, type Topic } from '../controls/topic-fields.tsx';
import { LessonTitle } from '../lessons/lesson-labels.tsx';
import { useShell } from '../shell/shell.ts';
import './recording.css';

const MAX_TITLE_LENGTH = 100;

/** Records a lesson about `topic` or, without one, about the latest briefing's project. */
export function RecordDialog({ topic: given }: { topic?: Topic }) {
  const { t } = useTranslation();
  const { closeDialog, toast, go } = useShell();
  const { lessonFolders } = useSetup().settings;
  const latest = useAnswer('history').data?.[0]?.intent;
  const [texts, setTexts] = useState({ title: '', happened: '', next: '' });
  const [chosenTopic, setTopic] = useState<Topic>();
  const [shared, setShared] = useState(false);
  const [folder, setFolder] = useState(lessonFolders[0]);
  const add = useAction('addLesson');
  const topic = chosenTopic ?? topicOf(given ?? latest);
  const written = Object.values(texts).join(' ').trim();

  const bound = (key: keyof typeof texts) => ({
    value: texts[key],
    onChange: (typed: string) => {
      setTexts({ ...texts, [key]: typed });
      // From the first word on, a briefing that arrives must not hand the lesson to another customer.
      setTopic(topic);
    },
  });
  const onSuccess = (path: string) => {
    closeDialog();
    const view = () => go({ screen: 'lessons', lesson: { path } });
    toast({ text: t('record.saved'), action: { label: t('record.view'), run: view } });
  };
  const isConfidential = topic.customer && !shared;
  return (
    <Dialog title={t('record.title')} isWide isHeld={written !== ''}>
      <DialogForm
        submit={{
          label: t('common.save'),
          run: () => add.mutate({ ...texts, ...topic, shared, folder }, { onSuccess }),
          isDisabled: Object.values(texts).some((text) => !text.trim()),
          isPending: add.isPending,
        }}
        others={
          <span className="row meta">
            {isConfidential ? <Lock /> : <Globe />}
            {isConfidential ? t('record.confidential', { name: topic.customer }) : t('record.open')}
          </span>
        }
        notices={<Fault error={add.error} />}
      >
        <div className="record">
          <div className="stack">
            <Field
              label={t('record.headline')}
              placeholder={t('record.headlineExample')}
              maxLength={MAX_TITLE_LENGTH}
              {...bound('title')}
            />
            <Field label={t('record.happened')} rows={3} {...bound('happened')} />
            <Field label={t('record.next')} rows={3} {...bound('next')} />
            <TopicFields value={topic} onChange={setTopic} />
            {topic.customer && (
              <Toggle isSelected={shared} onChange={setShared}>
                {t('record.share')}
              </Toggle>
            )}
            {folder && lessonFolders.length > 1 && (
              <Choice
                label={t('common.folder')}
                options={lessonFolders.map((id) => ({ id, label: id }))}
                value={folder}
                onChange={setFolder}
              />
            )}
            {!folder && <p className="hint">{t('record.firstFolder')}</p>}
          </div>
          <AlreadyRecorded written={written} />
        </div>
      </DialogForm>
    </Dialog>
  );
}

function AlreadyRecorded({ written }: { written: string }) {
  const { t } = useTranslation();
  const text = useRested(written);
  const hits = useAnswer('similarLessons', text ? { text } : NOT_YET).data ?? [];
  return (
    <section className="already-recorded" aria-label={t('lessons.similar')}>
      <div className="section-head">
        <h3>{t('lessons.similar')}</h3>
      </div>
      {hits.length === 0 && <p className="hint">{t('record.noSimilar')}</p>}
      <ul className="stack">
        {hits.map(({ lesson, heading, text: passage }) => (
          <li key={lesson.path}>
            <LessonTitle lesson={lesson} heading={heading} />
            <p className="clamp hint">{passage}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

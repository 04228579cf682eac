import { BookOpen, SearchX } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Hit } from '../../main/lessons/lesson.ts';
import { NOT_YET, useAnswer } from '../api/answers.ts';
import { Button } from '../controls/button.tsx';
import { moveByKey, type Cursor } from '../controls/long-list.ts';
import { PickList } from '../controls/pick-list.tsx';
import { SearchBox } from '../controls/search-box.tsx';
import { Empty, Failed, Loading, Notice } from '../controls/states.tsx';
import { RecordDialog } from '../recording/record-dialog.tsx';
import { AddLessonFolderButton } from '../settings/places.tsx';
import { useShell, type LessonPlace } from '../shell/shell.ts';
import { Filters, type Filter } from './filters.tsx';
import { IndexStatus } from './index-status.tsx';
import { LessonLabels, LessonTitle } from './lesson-labels.tsx';
import { LessonPreview } from './lesson-preview.tsx';
import './lessons.css';

const ROW_HEIGHT = 60;
const MAX_HITS = 30;

/** A passage that was found, or a whole lesson. */
type Entry = Pick<Hit, 'lesson'> & Partial<Hit>;

function useEntries(query: string, filter: Filter) {
  const isSearching = query.trim() !== '';
  const all = useAnswer('browse', { filter });
  const found = useAnswer('search', isSearching ? { query, filter, top: MAX_HITS } : NOT_YET);
  const whole = useMemo(() => all.data?.map((lesson): Entry => ({ lesson })), [all.data]);
  const entries: Entry[] | undefined = found.data?.hits ?? whole;
  return { entries, source: isSearching ? found : all };
}

export function LessonsScreen({ opened }: { opened?: LessonPlace }) {
  const { t } = useTranslation();
  const { showDialog } = useShell();
  const [query, setQuery] = useState('');
  const [filter, setFilter] = useState<Filter>({});
  const [chosen, choose] = useState(opened);
  const { entries, source } = useEntries(query, filter);
  const library = useAnswer('status').data?.library;

  const placeAt = (index: number) => {
    const entry = entries?.[index];
    return entry && { path: entry.lesson.path, line: entry.line };
  };
  const isChosen = ({ lesson, line }: Entry) =>
    lesson.path === chosen?.path && (!line || line === chosen.line);
  const cursor: Cursor = {
    count: entries?.length ?? 0,
    index: chosen && entries ? entries.findIndex(isChosen) : 0,
    moveTo: (index) => choose(placeAt(index)),
  };
  // The list answers a keystroke first, and the preview follows.
  const place = chosen ?? placeAt(0);
  const path = useDeferredValue(place?.path);
  const line = useDeferredValue(place?.line);
  const narrowing =
    <Value,>(set: (value: Value) => void) =>
    (value: Value) => {
      set(value);
      choose(undefined);
    };

  const content = () => {
    if (source.isError) return <Failed error={source.error} onRetry={() => void source.refetch()} />;
    if (!entries || (entries.length === 0 && !library?.checkedAt)) return <Loading />;
    if (library?.lessons === 0) {
      return (
        <Empty icon={BookOpen} title={t('lessons.emptyTitle')} text={t('lessons.emptyText')}>
          <Button onPress={() => showDialog(<RecordDialog />)}>{t('record.title')}</Button>
        </Empty>
      );
    }
    if (entries.length === 0)
      return <Empty icon={SearchX} title={t('lessons.noMatchTitle')} text={t('lessons.noMatchText')} />;
    return (
      <>
        <div className="master">
          <PickList label={t('shell.lessons')} items={entries} cursor={cursor} rowHeight={ROW_HEIGHT}>
            {({ lesson, heading, text }) => (
              <>
                <LessonTitle lesson={lesson} heading={heading} />
                <div className="row meta">
                  <LessonLabels lesson={lesson} isBrief excerpt={text} />
                </div>
              </>
            )}
          </PickList>
        </div>
        {path && <LessonPreview path={path} line={line} onOpen={choose} />}
      </>
    );
  };

  return (
    <>
      <header className="toolbar">
        <h1 className="unseen">{t('shell.lessons')}</h1>
        <SearchBox
          label={t('lessons.search')}
          value={query}
          onChange={narrowing(setQuery)}
          onKeyDown={(event) => moveByKey(cursor, event)}
        />
      </header>
      <Filters value={filter} folders={library?.folders ?? []} onChange={narrowing(setFilter)} />
      <div className="banners">
        {library?.isSample && <Notice actions={<AddLessonFolderButton />}>{t('lessons.samples')}</Notice>}
      </div>
      <div className="split" aria-busy={source.isPending || source.isPlaceholderData}>
        {content()}
      </div>
      {library && <IndexStatus library={library} />}
    </>
  );
}

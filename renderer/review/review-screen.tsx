import { CircleCheck } from 'lucide-react';
import { TabPanel, Tabs } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import type { LibraryStatus } from '../../main/lessons/library.ts';
import type { ReviewList } from '../../main/service/api/reviewing.ts';
import { useAnswer } from '../api/answers.ts';
import { Badge } from '../controls/badge.tsx';
import { pageAt, type Cursor } from '../controls/long-list.ts';
import { PickList } from '../controls/pick-list.tsx';
import { Answered, Empty, Loading } from '../controls/states.tsx';
import { TabBar } from '../controls/tab-bar.tsx';
import { useSay } from '../language/language.ts';
import { IndexProgress, notRead } from '../lessons/index-status.tsx';
import { foldersAbove, lastName, useReason } from '../lessons/lesson-labels.tsx';
import { useKept, type ReviewTab } from '../shell/shell.ts';
import { Decided } from './decided.tsx';
import { FileReview } from './file-review.tsx';
import './review.css';

const TABS: ReviewTab[] = ['doubt', 'withheld', 'open', 'unread', 'decided'];
const ROW_HEIGHT = 58;

/** What is kept from projects and what reaches them all, for a PM to confirm or change. */
export function ReviewScreen({ opened }: { opened?: ReviewTab }) {
  const { t } = useTranslation();
  const [tab, setTab] = useKept('review', opened ?? 'doubt', Boolean(opened));
  const status = useAnswer('status');
  const library = status.data?.library;
  const counts: Partial<Record<ReviewTab, number>> = {
    ...useAnswer('reviewCounts').data,
    unread: library && notRead(library).length,
  };
  const content = (id: ReviewTab) => {
    if (id === 'decided') return <Decided />;
    if (id !== 'unread') return <Files list={id} isRead={Boolean(library?.checkedAt)} />;
    return <Answered to={status}>{(answer) => <Unread library={answer.library} />}</Answered>;
  };
  return (
    <Tabs className="tabs" selectedKey={tab} onSelectionChange={(id) => setTab(id as ReviewTab)}>
      <header className="toolbar">
        <TabBar
          title={t('shell.review')}
          tabs={TABS.map((id) => ({ id, label: t(`review.${id}`), count: counts[id] }))}
        />
        {library?.reading && <IndexProgress library={library} />}
      </header>
      {TABS.map((id) => (
        <TabPanel key={id} id={id} className="review-panel">
          <p className="review-text hint">{t(`review.${id}Text`)}</p>
          <div className="split">{content(id)}</div>
        </TabPanel>
      ))}
    </Tabs>
  );
}

function useFileAt(list: ReviewList, index: number) {
  const { offset, at } = pageAt(index);
  return useAnswer('review', { list, offset }).data?.files[at];
}

function Files({ list, isRead }: { list: ReviewList; isRead: boolean }) {
  const { t } = useTranslation();
  const answer = useAnswer('review', { list, offset: 0 });
  const count = answer.data?.total ?? 0;
  // When a file has been settled, the next takes its place.
  const [chosen, moveTo] = useKept(`review ${list}`, 0);
  const cursor: Cursor = { count, index: Math.max(0, Math.min(chosen, count - 1)), moveTo };
  const file = useFileAt(list, cursor.index);
  const content = () => {
    if (count === 0)
      return isRead ? <Empty icon={CircleCheck} title={t(`review.${list}Empty`)} /> : <Loading />;
    return (
      <>
        <div className="master files">
          <PickList label={t('review.files')} cursor={cursor} rowHeight={ROW_HEIGHT}>
            {(index) => <FileRow list={list} index={index} />}
          </PickList>
        </div>
        {file && <FileReview key={file.path} list={list} file={file} />}
      </>
    );
  };
  return <Answered to={answer}>{content}</Answered>;
}

function FileRow({ list, index }: { list: ReviewList; index: number }) {
  const { t } = useTranslation();
  const reasonOf = useReason();
  const file = useFileAt(list, index);
  if (!file) return <span className="muted">{t('common.loading')}</span>;
  const why = {
    doubt: reasonOf(file.owner),
    withheld: t(`lessons.${file.standing}`),
    open: foldersAbove(file).join('/') || lastName(file.folder),
  };
  return (
    <>
      <div className="row">
        <strong className="clip grow">{lastName(file.path)}</strong>
        <Badge>{file.count}</Badge>
      </div>
      <div className="clip muted">{why[list]}</div>
    </>
  );
}

function Unread({ library }: { library: LibraryStatus }) {
  const { t } = useTranslation();
  const say = useSay();
  const files = notRead(library);
  if (files.length === 0) return <Empty icon={CircleCheck} title={t('review.unreadEmpty')} />;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
    <div className="detail" tabIndex={0}>
      <div className="file-review">
        <ul className="card-list" aria-label={t('review.unread')}>
          {files.map(({ path, reason }) => (
            <li key={path} className="card-row prose-line">
              <strong>{lastName(path)}</strong>
              <span>{say(reason)}</span>
              <span className="meta">{path}</span>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

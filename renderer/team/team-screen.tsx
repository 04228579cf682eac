import { TabPanel, Tabs } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { useAnswer, useSetup } from '../api/answers.ts';
import { Answered, Notice } from '../controls/states.tsx';
import { TabBar } from '../controls/tab-bar.tsx';
import { useSay } from '../language/language.ts';
import { useKept } from '../shell/shell.ts';
import { TeamCommands } from './commands.tsx';
import type { Report } from './findings.tsx';
import { Gaps } from './gaps.tsx';
import { Setup } from './setup.tsx';
import { Untidy } from './untidy.tsx';
import { Usage } from './usage.tsx';
import { Widenings } from './widenings.tsx';
import './team.css';

const PANELS = { usage: Usage, widenings: Widenings, untidy: Untidy, gaps: Gaps };
const TABS = ['usage', 'widenings', 'untidy', 'gaps', 'setup'] as const;

type TabId = (typeof TABS)[number];

const countsOf = ({ widenings, untidy, unread }: Report): Partial<Record<TabId, number>> => ({
  widenings: widenings.length,
  untidy: Object.values(untidy).reduce((sum, { total }) => sum + total, unread.length),
});

/** The lead's page, and where a PM joins a team. */
export function TeamScreen() {
  const { t } = useTranslation();
  const say = useSay();
  const [tab, setTab] = useKept<TabId>('team', useSetup().settings.team ? 'usage' : 'setup');
  const report = useAnswer('teamReport', undefined, { refetchOnMount: 'always' });
  const counts = report.data ? countsOf(report.data) : {};
  const content = (id: TabId) => {
    if (id === 'setup') return <Setup pins={report.data?.pins} />;
    const Panel = PANELS[id];
    return <Answered to={report}>{(answer) => <Panel report={answer} />}</Answered>;
  };
  return (
    <Tabs className="tabs" selectedKey={tab} onSelectionChange={(id) => setTab(id as TabId)}>
      <header className="toolbar">
        <TabBar
          title={t('shell.team')}
          tabs={TABS.map((id) => ({ id, label: t(`team.${id}`), count: counts[id] }))}
        />
      </header>
      {TABS.map((id) => (
        <TabPanel key={id} id={id} className="detail">
          <div className="team-page">
            {report.data?.problems.map((problem) => (
              <Notice key={problem.en} tone="warning">
                {say(problem)}
              </Notice>
            ))}
            <TeamCommands />
            {content(id)}
          </div>
        </TabPanel>
      ))}
    </Tabs>
  );
}

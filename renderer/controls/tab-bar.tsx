import { Tab, TabList } from 'react-aria-components';

interface Props {
  /** The screen's name. */
  title: string;
  tabs: { id: string; label: string; count?: number }[];
}

/** A screen's tabs, for its toolbar, each with how many things it holds. */
export function TabBar({ title, tabs }: Props) {
  return (
    <>
      <h1 className="unseen">{title}</h1>
      <TabList className="row grow" aria-label={title}>
        {tabs.map(({ id, label, count }) => (
          <Tab key={id} id={id} className="tab">
            {label} {count ? <span className="muted">{count.toLocaleString('en')}</span> : null}
          </Tab>
        ))}
      </TabList>
    </>
  );
}

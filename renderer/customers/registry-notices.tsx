import { useTranslation } from 'react-i18next';
import type { Column } from '../../main/customers/columns.ts';
import type { Clash } from '../../main/customers/edits.ts';
import type { RegistryView, WaitingEdit } from '../../main/customers/registry-editor.ts';
import { useAttempt } from '../api/actions.ts';
import { Button } from '../controls/button.tsx';
import { Notice } from '../controls/states.tsx';
import { Token } from '../controls/tokens.tsx';
import { useSay } from '../language/language.ts';
import { useColumnName } from './rows.ts';

/** What someone else put in the cells that the PM also changed. */
export function ClashDetails({ clash, columns }: { clash: Clash; columns: Column[] }) {
  const { t } = useTranslation();
  const say = useSay();
  const nameOf = useColumnName();
  const shown = (id: string, value: string) =>
    id === 'baseToken' && value ? <Token value={value} /> : value || '—';
  return (
    <>
      {say(clash.words)}
      {clash.cells.length > 0 && (
        <table className="clash">
          <thead>
            <tr>
              <td aria-hidden />
              <th>{t('customers.theirs')}</th>
              <th>{t('customers.mine')}</th>
            </tr>
          </thead>
          <tbody>
            {clash.cells.map(({ column: id, theirs, mine }) => (
              <tr key={id}>
                <th>
                  {nameOf(columns.find((column) => column.id === id) ?? { id, heading: id, role: null })}
                </th>
                <td>{shown(id, theirs)}</td>
                <td>{shown(id, mine)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

function customerOf({ edit }: WaitingEdit, { rows }: RegistryView): string | undefined {
  const renamed = 'values' in edit ? edit.values.customer : undefined;
  if (renamed || !('row' in edit)) return renamed;
  const seen = 'seen' in edit ? edit.seen?.customer : undefined;
  return rows.find(({ key }) => key === edit.row)?.cells.customer ?? seen ?? edit.row;
}

/** What is wrong with the file, and the edits that are not in it yet. */
export function RegistryNotices({ view }: { view: RegistryView }) {
  const { t } = useTranslation();
  const say = useSay();
  const attempt = useAttempt();
  const { problem, canRestore, waiting, rows, columns } = view;
  const restore = <Button onPress={() => void attempt('restoreRegistry')}>{t('customers.restore')}</Button>;
  return (
    <>
      {problem && (
        <Notice tone="fault" actions={canRestore && restore}>
          {say(problem)} {rows.length > 0 && t('customers.lastGood')}
        </Notice>
      )}
      {waiting.map((each) => {
        const { id, clash, reason } = each;
        const actions = (
          <>
            {clash && clash.cells.length > 0 && (
              <Button onPress={() => void attempt('forceWaitingEdit', { id })}>
                {t('customers.overwrite')}
              </Button>
            )}
            <Button onPress={() => void attempt('discardWaitingEdit', { id })}>
              {t('customers.discard')}
            </Button>
          </>
        );
        return (
          <Notice key={id} tone={clash ? 'fault' : 'warning'} actions={actions}>
            <strong>{t('customers.waiting', { name: customerOf(each, view) })}</strong>
            <div>{clash ? <ClashDetails clash={clash} columns={columns} /> : reason && say(reason)}</div>
          </Notice>
        );
      })}
    </>
  );
}

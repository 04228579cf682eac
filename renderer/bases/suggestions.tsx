import { Building2, TriangleAlert } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useAttempt } from '../api/actions.ts';
import { useAnswer } from '../api/answers.ts';
import { Button } from '../controls/button.tsx';
import { useShell } from '../shell/shell.ts';
import { BaseDialog, type Way } from './base-dialog.tsx';

/** New customers that the hook has seen, and bases that were left unfinished. */
export function Suggestions() {
  const { t } = useTranslation();
  const { showDialog } = useShell();
  const attempt = useAttempt();
  const { suggestions = [], unresolved = [] } = useAnswer('suggestions').data ?? {};
  if (suggestions.length + unresolved.length === 0) return null;

  const open = (customer: string, way?: Way) => () =>
    showDialog(<BaseDialog customer={customer} way={way} />);
  return (
    <ul className="stack tight" aria-label={t('base.suggestions')}>
      {unresolved.map(({ customer }) => (
        <li key={customer} className="notice" data-tone="warning">
          <TriangleAlert className="warning" />
          <span className="grow prose-line">
            <strong>{customer}</strong> {t('base.unfinished')}
          </span>
          <Button onPress={open(customer)}>{t('base.resolve')}</Button>
        </li>
      ))}
      {suggestions.map(({ customer, similar: [lookalike] }) => (
        <li key={customer} className="notice" data-tone="info">
          <Building2 className="info" />
          <span className="grow prose-line">
            <strong>{customer}</strong>{' '}
            {lookalike ? t('base.looksLike', { name: lookalike.customer }) : t('base.isNew')}
          </span>
          <div className="row">
            {lookalike && <Button onPress={open(customer, 'asAlias')}>{t('base.asAlias')}</Button>}
            <Button onPress={open(customer)}>{t('base.create')}</Button>
            <Button look="quiet" onPress={() => void attempt('dismissSuggestion', { customer })}>
              {t('base.dismiss')}
            </Button>
          </div>
        </li>
      ))}
    </ul>
  );
}

import { useTranslation } from 'react-i18next';
import type { Intent } from '../../main/intent/intent.ts';
import { CustomerField } from '../customers/customer-field.tsx';
import { useLabels } from '../language/labels.ts';
import { Choice } from './fields.tsx';

export type Topic = Pick<Intent, 'category' | 'domain' | 'customer'>;

export const topicOf = (intent?: Topic): Topic => ({
  category: intent?.category ?? null,
  domain: intent?.domain ?? null,
  customer: intent?.customer ?? null,
});

/** A project's line, domain and customer, each of which may be left out. */
export function TopicFields({ value, onChange }: { value: Topic; onChange: (topic: Topic) => void }) {
  const { t } = useTranslation();
  const { lines, domains } = useLabels();
  const none = { id: '', label: t('common.none') };
  const bound = (key: keyof Topic) => ({
    value: value[key] ?? '',
    onChange: (typed: string) => onChange({ ...value, [key]: typed.trim() ? typed : null }),
  });
  return (
    <div className="columns">
      <Choice label={t('common.line')} options={[none, ...lines]} {...bound('category')} />
      <Choice label={t('common.domain')} options={[none, ...domains]} {...bound('domain')} />
      <CustomerField label={t('common.customer')} placeholder={none.label} {...bound('customer')} />
    </div>
  );
}

import { useTranslation } from 'react-i18next';
import { useAnswer } from '../api/answers.ts';
import { Button } from '../controls/button.tsx';
import { Choice, type Option } from '../controls/fields.tsx';
import { useLabels } from '../language/labels.ts';

export type Filter = Partial<Record<'category' | 'domain' | 'customer' | 'folder', string>>;

interface Props {
  value: Filter;
  folders: string[];
  onChange: (filter: Filter) => void;
}

const asOptions = (names: string[]) => names.map((name) => ({ id: name, label: name }));

export function Filters({ value, folders, onChange }: Props) {
  const { t } = useTranslation();
  const { lines, domains } = useLabels();
  const customers = useAnswer('lessonCustomers').data ?? [];
  const choice = (key: keyof Filter, label: string, all: string, options: Option[]) => (
    <Choice
      look="filter"
      label={label}
      options={[{ id: '', label: all }, ...options]}
      value={value[key] ?? ''}
      onChange={(id) => onChange({ ...value, [key]: id || undefined })}
    />
  );
  return (
    <div className="filters">
      {choice('category', t('common.line'), t('lessons.allLines'), lines)}
      {choice('domain', t('common.domain'), t('lessons.allDomains'), domains)}
      {customers.length > 0 &&
        choice('customer', t('common.customer'), t('lessons.allCustomers'), asOptions(customers))}
      {folders.length > 1 &&
        choice('folder', t('common.folder'), t('lessons.allFolders'), asOptions(folders))}
      {Object.values(value).some(Boolean) && (
        <Button look="quiet" onPress={() => onChange({})}>
          {t('lessons.clearFilters')}
        </Button>
      )}
    </div>
  );
}

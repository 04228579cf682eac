import { ComboBox, Input, Label } from 'react-aria-components';
import { useAnswer } from '../api/answers.ts';
import { Options } from '../controls/fields.tsx';
import { searchKey } from './rows.ts';

const MAX_OFFERED = 8;

interface Props {
  label: string;
  placeholder?: string;
  value: string;
  onChange: (name: string) => void;
}

/** Takes any name, and offers the registry's as it is typed. */
export function CustomerField({ label, placeholder, value, onChange }: Props) {
  const known = useAnswer('customers').data?.customers ?? [];
  const typed = searchKey(value);
  const options = known
    .filter(({ customer, aliases }) => searchKey([customer, ...aliases].join('\n')).includes(typed))
    .slice(0, MAX_OFFERED)
    .map(({ customer }) => ({ id: customer, label: customer }));
  return (
    <ComboBox className="field" allowsCustomValue items={options} inputValue={value} onInputChange={onChange}>
      <Label>{label}</Label>
      <Input className="input" placeholder={placeholder} />
      <Options options={options} />
    </ComboBox>
  );
}

import { use, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { ComboBox, ComboBoxStateContext, Input, Label } from 'react-aria-components';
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

/** React Aria decides whether to open by the names offered before the keystroke, and pinyin is offered none. */
function OpenOnceOffered({ isOffering }: { isOffering: boolean }) {
  const state = use(ComboBoxStateContext);

  const open = useEffectEvent(() => state?.isFocused && state.open());
  useEffect(() => {
    if (isOffering) open();
  }, [isOffering]);
  return null;
}

/** Takes any name, and offers the registry's as it is typed. */
export function CustomerField({ label, placeholder, value, onChange }: Props) {
  const known = useAnswer('customers').data?.customers;
  const [hasTyped, setHasTyped] = useState(false);
  const searchable = useMemo(
    () =>
      known?.map(({ customer, aliases }) => ({
        customer,
        text: searchKey([customer, ...aliases].join('\n')),
      })) ?? [],
    [known],
  );
  const typed = searchKey(value);
  const options = searchable
    .filter(({ text }) => text.includes(typed))
    .slice(0, MAX_OFFERED)
    .map(({ customer }) => ({ id: customer, label: customer }));
  return (
    <ComboBox className="field" allowsCustomValue items={options} inputValue={value} onInputChange={onChange}>
      <Label>{label}</Label>
      <Input className="input" placeholder={placeholder} onInput={() => setHasTyped(true)} />
      <Options options={options} />
      <OpenOnceOffered isOffering={hasTyped && options.length > 0} />
    </ComboBox>
  );
}

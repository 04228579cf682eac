import { Search, X, type LucideIcon } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { shortcutLabel, useShortcuts } from '../shell/shortcuts.ts';
import { IconButton } from './button.tsx';

interface Props {
  label: string;
  placeholder?: string;
  icon?: LucideIcon;
  value: string;
  /** Never called with the pinyin of an unfinished composition. */
  onChange: (value: string) => void;
  /** Lets the arrows and Enter drive a list while the PM types. */
  onKeyDown?: (event: KeyboardEvent) => void;
}

export function SearchBox({
  label,
  placeholder = label,
  icon: Icon = Search,
  value,
  onChange,
  onKeyDown,
}: Props) {
  const { t } = useTranslation();
  const input = useRef<HTMLInputElement>(null);
  const [composing, setComposing] = useState<string>();
  useEffect(() => input.current?.focus(), []);
  const select = () => {
    input.current?.focus();
    input.current?.select();
  };
  useShortcuts({ k: select, f: select });

  const clear = () => {
    onChange('');
    select();
  };
  return (
    <search className="search-box">
      <Icon />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={placeholder}
        value={composing ?? value}
        onCompositionStart={({ currentTarget }) => setComposing(currentTarget.value)}
        onChange={({ currentTarget }) =>
          (composing === undefined ? onChange : setComposing)(currentTarget.value)
        }
        onCompositionEnd={({ currentTarget }) => {
          setComposing(undefined);
          onChange(currentTarget.value);
        }}
        onKeyDown={(event) => {
          // While composing, the arrows, Enter and Esc belong to the input method.
          if (event.nativeEvent.isComposing) return;
          if (event.key === 'Escape') clear();
          else onKeyDown?.(event);
        }}
      />
      {value ? (
        <IconButton icon={X} label={t('common.clear')} excludeFromTabOrder onPress={clear} />
      ) : (
        <kbd aria-hidden>{shortcutLabel('K')}</kbd>
      )}
    </search>
  );
}

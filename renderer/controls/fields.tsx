import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button,
  FieldError,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  Select,
  SelectValue,
  Switch,
  Text,
  TextArea,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
  type SwitchProps,
  type TextFieldProps,
} from 'react-aria-components';

export interface Option<Id extends string = string> {
  id: Id;
  label: string;
}

interface FieldProps extends Omit<TextFieldProps, 'children'> {
  label?: string;
  placeholder?: string;
  hint?: string;
  fault?: string;
  /** With this, the field takes several lines. */
  rows?: number;
  /** Shown at the end of the input. */
  children?: ReactNode;
}

export function Field({ label, placeholder, hint, fault, rows, children, ...props }: FieldProps) {
  return (
    <TextField {...props} className="field" isInvalid={Boolean(fault)} validationBehavior="aria">
      {label && <Label>{label}</Label>}
      <div className="row">
        {rows ? (
          <TextArea className="input" rows={rows} placeholder={placeholder} />
        ) : (
          <Input className="input" placeholder={placeholder} />
        )}
        {children}
      </div>
      {hint && !fault && <Text slot="description">{hint}</Text>}
      <FieldError>{fault}</FieldError>
    </TextField>
  );
}

export function Options({ options }: { options: Option[] }) {
  return (
    <Popover className="popover" offset={4}>
      <ListBox className="options" items={options}>
        {({ label }) => (
          <ListBoxItem className="option" textValue={label}>
            <span className="clip grow">{label}</span>
            <Check />
          </ListBoxItem>
        )}
      </ListBox>
    </Popover>
  );
}

interface ChoiceProps<Id extends string> {
  label: string;
  /** A `field` shows its label above; a `filter` is small, and stands out once it is set. */
  look?: 'field' | 'bare' | 'filter';
  options: Option<Id>[];
  value: Id;
  onChange: (value: Id) => void;
}

export function Choice<Id extends string>({
  label,
  look = 'field',
  options,
  value,
  onChange,
}: ChoiceProps<Id>) {
  return (
    <Select
      className="field choice"
      data-look={look}
      data-set={value !== '' || undefined}
      aria-label={look === 'field' ? undefined : label}
      placeholder={value}
      value={value}
      onChange={(id) => onChange(id as Id)}
    >
      {look === 'field' && <Label>{label}</Label>}
      <Button className="input">
        <SelectValue className="clip grow">{({ selectedText }) => selectedText || value}</SelectValue>
        <ChevronDown />
      </Button>
      <Options options={options} />
    </Select>
  );
}

/** One of a few options, all in view. */
export function Segments<Id extends string>({ label, options, value, onChange }: ChoiceProps<Id>) {
  return (
    <ToggleButtonGroup
      className="segments"
      aria-label={label}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={([id]) => onChange(id as Id)}
    >
      {options.map((option) => (
        <ToggleButton key={option.id} id={option.id} className="segment">
          {option.label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}

export function Toggle({ children, ...props }: Omit<SwitchProps, 'children'> & { children?: string }) {
  return (
    <Switch {...props} className="toggle">
      <span className="toggle-track" />
      {children}
    </Switch>
  );
}

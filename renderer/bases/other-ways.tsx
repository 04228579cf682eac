import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { EditResult } from '../../main/customers/registry-editor.ts';
import { useAction } from '../api/actions.ts';
import { DialogForm } from '../controls/dialog.tsx';
import { Fault } from '../controls/states.tsx';
import { TokenField } from '../controls/tokens.tsx';
import { CustomerField } from '../customers/customer-field.tsx';
import { useRegistryEdits } from '../customers/edits.ts';
import { useShell } from '../shell/shell.ts';

function useFinish() {
  const { closeDialog } = useShell();
  const { report } = useRegistryEdits();
  return (result: EditResult, text?: string) => {
    if (result.status !== 'clash') closeDialog();
    report(result, text);
  };
}

export function AliasForm({
  alias,
  likeliest,
  children,
}: {
  alias: string;
  likeliest: string;
  children: ReactNode;
}) {
  const { t } = useTranslation();
  const finish = useFinish();
  const [typed, setTyped] = useState<string>();
  const edit = useAction('editRegistry');
  const name = typed ?? likeliest;
  const run = () =>
    edit.mutate(
      { kind: 'alias', row: name, alias },
      { onSuccess: (result) => finish(result, t('base.aliasAdded', { name })) },
    );
  return (
    <DialogForm
      submit={{ label: t('common.save'), run, isDisabled: !name.trim(), isPending: edit.isPending }}
      notices={<Fault error={edit.error} />}
    >
      {children}
      <CustomerField label={t('base.aliasOf', { name: alias })} value={name} onChange={setTyped} />
    </DialogForm>
  );
}

interface TokenFormProps {
  customer: string;
  /** A token that an unfinished script printed. */
  printed?: string;
  others?: ReactNode;
  children: ReactNode;
}

export function TokenForm({ customer, printed = '', others, children }: TokenFormProps) {
  const { t } = useTranslation();
  const finish = useFinish();
  const [token, setToken] = useState(printed);
  const register = useAction('registerToken');
  const run = () => register.mutate({ customer, token }, { onSuccess: (result) => finish(result) });
  return (
    <DialogForm
      submit={{ label: t('base.register'), run, isDisabled: !token.trim(), isPending: register.isPending }}
      others={others}
      notices={<Fault error={register.error} />}
    >
      {children}
      <TokenField label={t('base.token')} hint={t('base.tokenHint')} value={token} onChange={setToken} />
    </DialogForm>
  );
}

import { X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { useShell } from '../shell/shell.ts';
import { hasCommandKey } from '../shell/shortcuts.ts';
import { Button, IconButton } from './button.tsx';

interface Props {
  title: string;
  isWide?: boolean;
  /** It holds work that a stray Esc must not throw away. */
  isHeld?: boolean;
  children: ReactNode;
}

export function Dialog({ title, isWide, isHeld, children }: Props) {
  const { t } = useTranslation();
  const { closeDialog } = useShell();
  return (
    <ModalOverlay className="backdrop" isOpen isKeyboardDismissDisabled={isHeld} onOpenChange={closeDialog}>
      <Modal className="modal" data-wide={isWide || undefined}>
        <AriaDialog className="dialog">
          <div className="dialog-head">
            <Heading slot="title" className="clip grow">
              {title}
            </Heading>
            <IconButton icon={X} label={t('common.close')} onPress={closeDialog} />
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

interface FormProps {
  /** The main button, which Enter and Ctrl+Enter also press. Without it the dialog can only be closed. */
  submit?: { label: string; run: () => void; isDisabled?: boolean; isPending?: boolean; isDanger?: boolean };
  /** Lesser buttons, on the left. */
  others?: ReactNode;
  leaveLabel?: string;
  /** Why the last submission failed. It stays in view however long the form is. */
  notices?: ReactNode;
  children: ReactNode;
}

/** A dialog's content and its buttons. The first field or, failing that, the first way out has the focus. */
export function DialogForm({ submit, others, leaveLabel, notices, children }: FormProps) {
  const { t } = useTranslation();
  const { closeDialog } = useShell();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const { current } = form;
    current?.querySelector<HTMLElement>('input.input, textarea, [data-leave]')?.focus();
    const submitByKey = (event: KeyboardEvent) => {
      if (event.key === 'Enter' && hasCommandKey(event) && !event.isComposing) current?.requestSubmit();
    };
    current?.addEventListener('keydown', submitByKey);
    return () => current?.removeEventListener('keydown', submitByKey);
  }, []);

  return (
    <form
      ref={form}
      className="dialog-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (submit && !submit.isDisabled && !submit.isPending) submit.run();
      }}
    >
      <div className="dialog-body stack">{children}</div>
      <div className="dialog-notices stack">{notices}</div>
      <div className="dialog-foot">
        {others}
        <span className="grow" />
        <Button data-leave onPress={closeDialog}>
          {leaveLabel ?? t(submit ? 'common.cancel' : 'common.done')}
        </Button>
        {submit && (
          <Button
            type="submit"
            look={submit.isDanger ? 'danger' : 'primary'}
            isDisabled={submit.isDisabled}
            isPending={submit.isPending}
          >
            {submit.label}
          </Button>
        )}
      </div>
    </form>
  );
}

import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, IconButton } from '../controls/button.tsx';
import type { Toast } from './shell.ts';

const SHOWN_MS = 6000;

/** A failure stays until it is closed. */
export function ToastBar({ toast, onGone }: { toast?: Toast; onGone: (none: undefined) => void }) {
  const { t } = useTranslation();
  useEffect(() => {
    const timer = toast && !toast.isFault ? setTimeout(() => onGone(undefined), SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [toast, onGone]);

  const act = () => {
    onGone(undefined);
    toast?.action?.run();
  };
  return (
    // The data attribute keeps it usable above a dialog.
    <output className="toast-bar" data-react-aria-top-layer>
      {toast && (
        <span className="toast">
          {toast.isFault ? <CircleAlert className="fault" /> : <CircleCheck className="ok" />}
          <span className="grow prose-line">{toast.text}</span>
          {toast.action && <Button onPress={act}>{toast.action.label}</Button>}
          <IconButton icon={X} label={t('common.close')} onPress={() => onGone(undefined)} />
        </span>
      )}
    </output>
  );
}

import { useTranslation } from 'react-i18next';
import { useMutation } from '@tanstack/react-query';
import { useAttempt } from '../api/actions.ts';
import { useAnswer } from '../api/answers.ts';
import { Button } from '../controls/button.tsx';
import { useShell } from '../shell/shell.ts';

/** Registers the hook with Claude Code. A registration in the user's settings is mended where it is. */
export function ConnectButton() {
  const { t } = useTranslation();
  const { toast } = useShell();
  const attempt = useAttempt();
  const places = useAnswer('registration', {}).data ?? [];
  const settings = places.length === 1 && places[0]?.kind === 'user' ? 'user' : undefined;
  const connect = useMutation({
    mutationFn: () => attempt('install', { settings }),
    onSuccess: (changes) => changes && toast({ text: t('settings.connected') }),
  });
  return (
    <Button look="primary" isPending={connect.isPending} onPress={() => connect.mutate()}>
      {t(places.length > 0 ? 'settings.install' : 'settings.connect')}
    </Button>
  );
}

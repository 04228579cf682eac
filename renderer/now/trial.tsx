import { BellOff } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useAnswer } from '../api/answers.ts';
import { Badge } from '../controls/badge.tsx';
import { Button } from '../controls/button.tsx';
import { Answered, Empty } from '../controls/states.tsx';
import { useShell } from '../shell/shell.ts';
import { BriefingView } from './briefing-view.tsx';
import { CorrectionDialog, CorrectionOf } from './correction.tsx';

const EXAMPLES = ['我做 LegalCo 法律教案', '我做 12 案例 ECC-2026-007', '我做 agent 端到端评测 L3 基准'];

export function Examples({ onChoose }: { onChoose: (sentence: string) => void }) {
  return EXAMPLES.map((sentence) => (
    <Button key={sentence} onPress={() => onChoose(sentence)}>
      {sentence}
    </Button>
  ));
}

/** The briefing that a sentence would get. Nothing is recorded. */
export function Trial({ sentence }: { sentence: string }) {
  const { t } = useTranslation();
  const { showDialog } = useShell();
  return (
    <Answered to={useAnswer('brief', { prompt: sentence })}>
      {(briefing) =>
        briefing ? (
          <BriefingView briefing={briefing} exactLabel={t('now.exactPreview')}>
            <Badge tone="accent">{t('now.preview')}</Badge>
          </BriefingView>
        ) : (
          <Empty icon={BellOff} title={t('now.silentTitle')} text={t('now.silentText')}>
            <CorrectionOf prompt={sentence} />
            <Button onPress={() => showDialog(<CorrectionDialog prompt={sentence} />)}>
              {t('now.isKickOff')}
            </Button>
          </Empty>
        )
      }
    </Answered>
  );
}

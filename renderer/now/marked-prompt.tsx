import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../controls/button.tsx';

/** A longer prompt is a pasted brief, not a headline. */
const MAX_HEADLINE_LENGTH = 60;

const asPattern = (phrase: string) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function marked(prompt: string, phrases: string[]) {
  const patterns = phrases
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map(asPattern);
  if (patterns.length === 0) return prompt;
  // Splitting at a group leaves the matches at the odd positions.
  return prompt
    .split(new RegExp(`(${patterns.join('|')})`))
    .map((piece, at) => (at % 2 === 1 ? <mark key={at}>{piece}</mark> : piece));
}

/** The PM's words, with the phrases that decided the match marked. */
export function MarkedPrompt({ prompt, phrases }: { prompt: string; phrases: string[] }) {
  const { t } = useTranslation();
  const [isWhole, setWhole] = useState(false);
  const words = marked(prompt, phrases);
  if (prompt.length <= MAX_HEADLINE_LENGTH) return <h2 className="prompt prose-line">{words}</h2>;
  return (
    <div className="row long-prompt">
      <h2 className={`prompt grow prose-line ${isWhole ? 'whole' : 'clamp'}`}>{words}</h2>
      <Button look="quiet" onPress={() => setWhole(!isWhole)}>
        {t(isWhole ? 'now.less' : 'now.more')}
      </Button>
    </div>
  );
}

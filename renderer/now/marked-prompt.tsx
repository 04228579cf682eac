const asPattern = (phrase: string) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The PM's words, with the phrases that decided the match marked. */
export function MarkedPrompt({ prompt, phrases }: { prompt: string; phrases: string[] }) {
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

let segmenter: Intl.Segmenter | undefined;

export const isDictionaryLoaded = () => segmenter !== undefined;

/** The words of a text by the system's dictionary. An invented name falls into single characters. */
export function dictionaryWords(text: string): string[] {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

const REACH = 4;

/** Whether a word runs across the start of a stretch of text, and across its end: both do for 心[智训]练. */
export function wordsAcross(text: string, start: number, end: number): { start: boolean; end: boolean } {
  let at = Math.max(0, start - REACH);
  const edges = [at, ...dictionaryWords(text.slice(at, end + REACH)).map((word) => (at += word.length))];
  return { start: !edges.includes(start), end: !edges.includes(end) };
}

import { useState } from 'react';
import { LOCALES, useLanguage } from './language.ts';

/** The time of day, with the date unless it is today's. */
export function Time({ at }: { at: number }) {
  const [today] = useState(() => new Date().toDateString());
  const date = new Date(at);
  const day = date.toDateString() === today ? {} : ({ month: 'short', day: 'numeric' } as const);
  const text = date.toLocaleString(LOCALES[useLanguage()], {
    ...day,
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
  return <time dateTime={date.toISOString()}>{text}</time>;
}

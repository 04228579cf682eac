import { stringify } from 'csv-stringify/sync';

// Excel runs a cell that starts with one of these. A leading apostrophe stops it; a value that already
// starts with apostrophes and such a sign gets one more, so that reading can always take one off.
const NEEDS_GUARD = /^'*[=+\-@＝＋－＠]/;

export function readCell(field = ''): string {
  const text = field.trim();
  return text.startsWith("'") && NEEDS_GUARD.test(text) ? text.slice(1) : text;
}

export function writeCell(value: string): string {
  // Every separator is quoted, because Excel may split the file by another one than its own.
  return stringify([[NEEDS_GUARD.test(value) ? `'${value}` : value]], {
    eof: false,
    quoted_match: /[,;\t，\r\n]/,
  });
}

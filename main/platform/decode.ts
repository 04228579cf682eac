import iconv from 'iconv-lite';
import { detect } from 'jschardet';

/** What Notepad, Excel and WPS write on a Chinese or English system. */
const SAVED_ENCODINGS = ['utf-8', 'utf-8-sig', 'gb18030', 'utf-16', 'utf-16-le', 'utf-16-be'];

/** The text of a file that a person saved, without its BOM. Undefined if the bytes are not text. */
export function decode(bytes: Uint8Array, named?: string): { text: string; encoding: string } | undefined {
  const encoding = named ?? detect(bytes, { detectEncodings: SAVED_ENCODINGS }).encoding;
  if (!encoding) return undefined;
  const codec = encoding.replace(/-sig$/i, '');
  return { text: iconv.decode(bytes, codec), encoding: codec };
}

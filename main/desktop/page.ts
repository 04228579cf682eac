import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { protocol, session } from 'electron';
import { isInside } from '../platform/paths.ts';
import { bundlePath } from '../platform/program.ts';

const SCHEME = 'app';
export const PAGE_ORIGIN = `${SCHEME}://ecc-intent`;

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

/** A scheme of our own, because a `file:` page may load any file, and on Windows any network share. Call before ready. */
export function declarePageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Serves the built page, and refuses every other request and permission. */
export function servePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const path = bundlePath('renderer', new URL(url).pathname);
    const body = isInside(bundlePath('renderer'), path) && (await readFile(path).catch(() => undefined));
    if (!body) return new Response(null, { status: 404 });
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    return new Response(new Uint8Array(body), {
      headers: { 'content-type': type, 'content-security-policy': POLICY },
    });
  });
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !url.startsWith(`${PAGE_ORIGIN}/`) }),
  );
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  // The spell checker would fetch its dictionaries from Google.
  defaultSession.setSpellCheckerLanguages([]);
}

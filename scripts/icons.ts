// Draws resources/icons. The results are committed; run `npx tsx scripts/icons.ts` after changing a shape.
import { mkdirSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { resourcePath } from '../main/platform/program.ts';

const BLUE = '#2f6fed';

/** The character 立 (as in 立项, to start a project), inside the margin that macOS expects of an icon. */
const APP = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1024 1024">
  <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#4c8dff"/><stop offset="1" stop-color="#1f4fd0"/></linearGradient>
  <rect x="100" y="100" width="824" height="824" rx="186" fill="url(#sky)"/>
  <circle cx="512" cy="280" r="50" fill="#ffd25e"/>
  <path d="M312 408h400M404 512l32 116M620 512l-32 116M272 736h480" fill="none" stroke="#fff" stroke-width="68" stroke-linecap="round"/>
</svg>`;

/**
 * Drawn on the 16-pixel grid, so that edges stay sharp. A filled tile shows on light and dark bars alike,
 * and each state differs in shape as well as colour.
 */
const TRAY = {
  ready: {
    tile: BLUE,
    ink: '#fff',
    shape: 'M7 2h2v2H7zM4 4h8v2H4zM4.6 7h2l.7 3h-2zM9.4 7h2l-.7 3h-2zM3 11h10v2H3z',
  },
  indexing: { tile: BLUE, ink: '#fff', shape: 'M4 7h2v2H4zM7 7h2v2H7zM10 7h2v2h-2zM3 11h10v2H3z' },
  paused: { tile: '#757c88', ink: '#fff', shape: 'M5 4h2v8H5zM9 4h2v8H9z' },
  attention: { tile: '#e98a00', ink: '#231400', shape: 'M7 3h2v6H7zM7 11h2v2H7z' },
};

const WINDOWS_SIZES = [16, 24, 32, 48, 64, 256];

function trayPicture({ tile, ink, shape }: (typeof TRAY)['ready']): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
    <rect width="16" height="16" rx="3.5" fill="${tile}"/><path d="${shape}" fill="${ink}"/>
  </svg>`;
}

function png(picture: string, size: number): Promise<Buffer> {
  const sized = picture.replace('<svg', `<svg width="${size}" height="${size}"`);
  return sharp(Buffer.from(sized)).png({ compressionLevel: 9 }).toBuffer();
}

/** An .ico is a directory of 16-byte entries followed by the images, here PNGs. */
async function windowsIcon(): Promise<Buffer> {
  const unpadded = APP.replace('0 0 1024 1024', '100 100 824 824');
  const directory = Buffer.alloc(6 + 16 * WINDOWS_SIZES.length);
  directory.writeUInt16LE(1, 2);
  directory.writeUInt16LE(WINDOWS_SIZES.length, 4);
  let file = directory;
  for (const [at, size] of WINDOWS_SIZES.entries()) {
    const image = await png(size === 16 ? trayPicture(TRAY.ready) : unpadded, size);
    const entry = file.subarray(6 + 16 * at);
    entry.set([size % 256, size % 256, 0, 0, 1, 0, 32, 0]);
    entry.writeUInt32LE(image.length, 8);
    entry.writeUInt32LE(file.length, 12);
    file = Buffer.concat([file, image]);
  }
  return file;
}

const save = (name: string, bytes: Buffer) => writeFileSync(resourcePath('icons', name), bytes);

mkdirSync(resourcePath('icons'), { recursive: true });
save('app.png', await png(APP, 1024));
save('app.ico', await windowsIcon());
for (const [state, design] of Object.entries(TRAY)) {
  save(`tray-${state}.png`, await png(trayPicture(design), 16));
  save(`tray-${state}@2x.png`, await png(trayPicture(design), 32));
}

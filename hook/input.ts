const MAX_INPUT_BYTES = 32 * 2 ** 20;

/** Claude Code's JSON, as soon as it is whole: on Windows standard input may never close. */
export function readInput(): Promise<unknown> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    process.stdin.on('end', () => resolve(undefined));
    process.stdin.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_INPUT_BYTES) return resolve(undefined);
      if (!chunk.toString('latin1').trimEnd().endsWith('}')) return;
      try {
        // trim() also removes the BOM that PowerShell may add.
        resolve(JSON.parse(Buffer.concat(chunks).toString().trim()));
      } catch {
        // The brace was inside the prompt, and more is to come.
      }
    });
  });
}

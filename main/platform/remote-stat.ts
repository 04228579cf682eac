import { stat, type Stats } from 'node:fs';
import { Problem } from './problem.ts';
import { within } from './within.ts';

const PATIENCE_MS = 250;

/** A dead drive holds one of Node's four file threads for each call, so callers share the one under way. */
const underWay = new Map<string, Promise<Stats>>();

/** `stat` for a path that may be on a network drive, which can take half a minute to say that it is gone. */
export async function remoteStat(path: string): Promise<Stats> {
  const pending =
    underWay.get(path) ??
    new Promise<Stats>((resolve, reject) => {
      stat(path, (error, stats) => {
        underWay.delete(path);
        if (error) reject(error);
        else resolve(stats);
      });
    });
  underWay.set(path, pending);
  // A busy process can sleep through the first wait with the answer ready.
  const stats = (await within(PATIENCE_MS, pending)) ?? (await within(PATIENCE_MS / 10, pending));
  if (stats) return stats;
  throw new Problem({
    zh: `${path} 所在的磁盘没有响应，请检查网络。`,
    en: `The drive that holds ${path} does not answer. Check the network.`,
  });
}

import { join } from 'node:path';
import { ensureModel } from '../../main/embedding/download.ts';
import { modelPlaces, MODELS } from '../../main/embedding/models.ts';
import { CHECKOUT } from './cache.ts';

/** The default model's folder under `.cache/models`, where tests and the packager look for it. */
export function ensureDefaultModel(): Promise<string> {
  const { source } = modelPlaces(CHECKOUT);
  return ensureModel(MODELS['granite-97m'], { source, cache: join(CHECKOUT, '.cache', 'models') });
}

// npm run eval -- [PART…] [--data FOLDER] [--baselines]
import { join } from 'node:path';
import { intentTable } from './intent-accuracy.ts';
import { kickOffs } from './kick-offs.ts';
import { report } from './report.ts';
import { retrieval } from './retrieval.ts';

await report({
  intent: ({ data }) => intentTable(data && join(data, 'retrieval')),
  retrieval,
  'kick-offs': kickOffs,
});

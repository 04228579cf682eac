// npm run eval -- [PART…] [--data FOLDER] [--baselines]
import { join } from 'node:path';
import { intentTable } from './intent-accuracy.ts';
import { kickOffs } from './kick-offs.ts';
import { percent, report } from './report.ts';
import { retrieval } from './retrieval.ts';

const shown = (share) => (share === null ? '' : percent(share));

const intent = ({ data }) =>
  intentTable(data && join(data, 'retrieval')).map(({ allRight, caught, falseTriggers, ...row }) => ({
    ...row,
    'all right': shown(allRight),
    'kick-offs caught': shown(caught),
    'false triggers': shown(falseTriggers),
  }));

await report({
  intent,
  retrieval,
  'kick-offs': kickOffs,
});

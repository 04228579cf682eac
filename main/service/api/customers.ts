import * as v from 'valibot';
import { CustomerRequestSchema, TokenRequestSchema } from '../../bases/requests.ts';
import { nameKey } from '../../customers/name-finder.ts';
import { DraftSchema, EditSchema, WaitingIdSchema } from '../../customers/edits/schema.ts';
import { hasBase } from '../../customers/table.ts';
import { registryDoubts } from '../registry-finding.ts';
import { Problem } from '../../platform/problem.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Parts } from '../parts.ts';
import { method, NOTHING } from './method.ts';

/** A method that may change the registry. */
function editing<Schema extends v.GenericSchema, Output>(
  schema: Schema,
  handle: (parts: Parts, settings: Settings, input: v.InferOutput<Schema>) => Promise<Output>,
) {
  return method(schema, async (parts, input) => handle(parts, await parts.settings(), input), [
    'customers',
    'bases',
  ]);
}

export const customerMethods = {
  customers: method(NOTHING, async (parts) => {
    await parts.settings();
    const { directory, problems } = await parts.context();
    if (problems.registry && directory.customers.length === 0) throw new Problem(problems.registry);
    return { customers: directory.customers, problem: problems.registry, doubts: registryDoubts(directory) };
  }),
  /** A customer by name or alias, or null. */
  customer: method(
    CustomerRequestSchema,
    async (parts, { customer }) => (await parts.context()).directory.byName(customer) ?? null,
  ),
  registry: method(NOTHING, async (parts) => {
    const { settings, directory } = await parts.context();
    const view = await parts.registry.table(settings);
    const rows = view.rows.map(({ key, cells, line }) => ({ key, cells, line, hasBase: hasBase(cells) }));
    return { ...view, rows, doubts: registryDoubts(directory, view.conflictCopies) };
  }),
  checkCustomer: method(DraftSchema, async (parts, draft) =>
    parts.registry.check(await parts.settings(), draft),
  ),
  editRegistry: editing(EditSchema, async (parts, settings, edit) => {
    const before = (await parts.context()).directory;
    const outcome = await parts.registry.apply(settings, edit);
    if (edit.kind === 'change')
      await parts.names.followRename(before, (await parts.reader.context()).directory);
    return outcome;
  }),
  undoRegistryEdit: editing(
    v.optional(v.object({ confirmed: v.optional(v.boolean()) }), {}),
    ({ registry }, settings, { confirmed }) => registry.undo(settings, confirmed),
  ),
  forceWaitingEdit: editing(WaitingIdSchema, ({ registry }, settings, { id }) =>
    registry.force(settings, id),
  ),
  discardWaitingEdit: editing(WaitingIdSchema, ({ registry }, settings, { id }) =>
    registry.discard(settings, id),
  ),
  restoreRegistry: editing(NOTHING, ({ registry }, settings) => registry.restore(settings)),
};

export const baseMethods = {
  /** New customers to act on, and attempts at a base that stopped with something left to do, or failed unseen. */
  suggestions: method(NOTHING, async (parts) => {
    const { directory } = await parts.context();
    const unresolved = parts.bases.unresolved(directory);
    const failures = parts.bases.failures(directory);
    const begun = [...unresolved, ...failures].map(({ customer }) => nameKey(customer));
    const noted = await parts.suggestions.list(directory);
    return {
      suggestions: noted.filter(({ customer }) => !begun.includes(nameKey(customer))),
      unresolved,
      failures,
    };
  }),
  dismissSuggestion: method(
    CustomerRequestSchema,
    ({ suggestions }, { customer }) => suggestions.dismiss(customer),
    ['bases'],
  ),
  previewBase: method(CustomerRequestSchema, async (parts, { customer }) =>
    parts.bases.preview(await parts.settings(), customer),
  ),
  createBase: editing(CustomerRequestSchema, ({ baseJobs }, settings, { customer }) =>
    baseJobs.run(settings, customer),
  ),
  baseOutput: method(CustomerRequestSchema, ({ baseJobs }, { customer }) => baseJobs.outputOf(customer)),
  cancelBase: method(CustomerRequestSchema, ({ baseJobs }, { customer }) => baseJobs.cancel(customer)),
  registerToken: editing(TokenRequestSchema, ({ bases }, settings, { customer, token, confirmed }) =>
    bases.registerToken(settings, customer, token, confirmed),
  ),
  forgetBaseAttempt: editing(CustomerRequestSchema, ({ bases }, _, { customer }) => bases.forget(customer)),
  dismissBaseFailure: method(
    CustomerRequestSchema,
    ({ bases }, { customer }) => bases.dismissFailure(customer),
    ['bases'],
  ),
  createFeishuFolder: method(NOTHING, async (parts) =>
    parts.bases.createFeishuFolder(await parts.settings()),
  ),
  testFeishu: method(NOTHING, async (parts) => parts.bases.testFeishu(await parts.settings())),
};

import { existsSync } from 'node:fs';
import { EditedFile } from '../platform/edited-file.ts';
import { explain, Problem, type Words } from '../platform/problem.ts';
import { CustomerDirectory, packDirectory, type PackedDirectory } from './directory.ts';
import { editsFor, waitingList, type EditList, type ListedEdit } from './edit-lists.ts';
import type { RegistrySettings } from './sheet.ts';
import { missingRegistry, registrySource, TableFile } from './table-file.ts';

/**
 * The customers in the registry, with the edits that are waiting to be saved. It keeps a copy of its own
 * that holds only names and bases, because the hook cannot spare the time to load the whole table.
 */
export class RegistryFile {
  private readonly names: EditedFile<PackedDirectory>;
  private readonly tables: TableFile;
  private readonly waiting: EditList;
  private latest:
    { saved: PackedDirectory | undefined; edits: string; directory: CustomerDirectory } | undefined;

  constructor(home: string) {
    this.names = new EditedFile(home, 'registry-names.json');
    this.tables = new TableFile(home);
    this.waiting = waitingList(home);
  }

  /** Returns the very same `directory` for as long as nothing has changed. */
  async read(settings: RegistrySettings): Promise<{ directory: CustomerDirectory; problem?: Words }> {
    let { value: saved, problem } = await this.names.read({
      ...registrySource(settings),
      parse: async () => {
        const [{ customersOf }, table] = await Promise.all([
          import('./table.ts'),
          this.tables.read(settings),
        ]);
        if (table.problem) throw new Problem(table.problem);
        return packDirectory(table.value ? customersOf(table.value) : []);
      },
    });
    let waiting: ListedEdit[] = [];
    if (problem && saved && !existsSync(settings.registry)) problem = missingRegistry(settings.registry);
    try {
      waiting = editsFor(this.waiting, settings.registry);
    } catch (error) {
      problem ??= explain(error);
    }

    const edits = JSON.stringify(waiting.map(({ edit }) => edit));
    if (!this.latest || this.latest.saved !== saved || this.latest.edits !== edits) {
      const source = waiting.length > 0 ? await this.withEdits(settings, waiting) : (saved ?? []);
      this.latest = { saved, edits, directory: new CustomerDirectory(source) };
    }
    return { directory: this.latest.directory, problem };
  }

  private async withEdits(settings: RegistrySettings, waiting: ListedEdit[]) {
    const [{ applyAll }, { customersOf, EMPTY_TABLE }] = await Promise.all([
      import('./edits.ts'),
      import('./table.ts'),
    ]);
    const { value = EMPTY_TABLE } = await this.tables.read(settings);
    return customersOf(applyAll(value, waiting).table);
  }
}

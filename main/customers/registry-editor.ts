import { randomUUID } from 'node:crypto';
import { withLock } from '../platform/lock.ts';
import { Problem, type Words } from '../platform/problem.ts';
import { checkDraft, type DraftCheck } from './draft.ts';
import { editsFor, undoList, waitingList, type EditList, type ListedEdit } from './edit-lists.ts';
import type { Draft, Edit } from './edit-schema.ts';
import { applyAll, applyEdit, insisted, prepare, type Clash } from './edits.ts';
import { writeAfresh } from './rewrite.ts';
import { saveWaiting } from './save-waiting.ts';
import { readRegistryBytes, saveRegistry } from './save.ts';
import type { RegistrySettings } from './sheet.ts';
import { isMissing, TableFile } from './table-file.ts';
import { EMPTY_TABLE, type Table } from './table.ts';

const UNDO_DEPTH = 50;

export interface WaitingEdit extends Pick<ListedEdit, 'id' | 'at' | 'edit' | 'reason'> {
  /** Set when the edit waits for the PM's decision, not for the file. */
  clash?: Clash;
}

/** The registry as the window shows it: the rows include the waiting edits that do not clash. */
export interface RegistryView extends Table {
  path: string;
  encoding: string;
  waiting: WaitingEdit[];
  /** The file is broken or missing; the rows are its last good copy. */
  problem?: Words;
  /** The file is missing, and `restore` can write it again. */
  canRestore: boolean;
  canUndo: boolean;
}

export type EditResult =
  { status: 'saved' } | { status: 'waiting'; reason: Words } | { status: 'clash'; clash: Clash };

/** Changes the registry. Every edit is first put on the waiting list, so no failure or crash loses it. */
export class RegistryEditor {
  private readonly tables: TableFile;
  private readonly waiting: EditList;
  private readonly undos: EditList;

  constructor(private readonly home: string) {
    this.tables = new TableFile(home);
    this.waiting = waitingList(home);
    this.undos = undoList(home);
  }

  async table(settings: RegistrySettings): Promise<RegistryView> {
    const { registry: path } = settings;
    const edits = editsFor(this.waiting, path);
    const { value, problem } = await this.tables.read(settings);
    const { table, clashes } = applyAll(value ?? EMPTY_TABLE, edits);
    return {
      path,
      encoding: value?.encoding ?? 'utf-8',
      columns: table.columns,
      rows: table.rows,
      waiting: edits.map(({ id, at, edit, reason }) => ({ id, at, edit, reason, clash: clashes.get(id) })),
      problem,
      canRestore: value !== undefined && isMissing(path),
      canUndo: editsFor(this.undos, path).length > 0,
    };
  }

  async check(settings: RegistrySettings, draft: Draft): Promise<DraftCheck> {
    return checkDraft(await this.table(settings), draft);
  }

  /** Throws if the edit is invalid or the file is broken. After a clash, send it again with their values as `seen` to insist. */
  apply(settings: RegistrySettings, edit: Edit): Promise<EditResult> {
    return this.locked(() => this.submit(settings, edit, true));
  }

  /** Takes back the latest edit, leaving what others did since. An undo that clashes is given up. */
  undo(settings: RegistrySettings): Promise<EditResult> {
    return this.locked(async () => {
      const last = editsFor(this.undos, settings.registry).at(-1);
      if (!last) throw new Problem({ zh: '没有可撤销的修改。', en: 'There is no edit to undo.' });
      const unsaved = editsFor(this.waiting, settings.registry).some(({ id }) => id === last.id);
      const result: EditResult = unsaved
        ? { status: 'saved' }
        : await this.submit(settings, last.edit, false);
      await this.forget(last.id);
      return result;
    });
  }

  /** Tries the waiting edits again, and returns how many were saved. Cheap when there are none. */
  async flush(settings: RegistrySettings): Promise<number> {
    if (editsFor(this.waiting, settings.registry).length === 0) return 0;
    return this.locked(async () => (await saveWaiting(this.home, settings)).saved);
  }

  discard(id: string): Promise<void> {
    return this.locked(() => this.forget(id));
  }

  /** Lets a waiting edit overwrite the cells that it clashes on. */
  force(settings: RegistrySettings, id: string): Promise<EditResult> {
    return this.locked(async () => {
      await this.waiting.update(({ edits }) => {
        for (const listed of edits) if (listed.id === id) listed.edit = insisted(listed.edit);
      });
      return this.resultOf(settings, id);
    });
  }

  /** Writes a missing registry again from its last good copy, and saves what was waiting for it. */
  restore(settings: RegistrySettings): Promise<void> {
    return this.locked(async () => {
      const { value } = await this.tables.read(settings);
      if (!value || !isMissing(settings.registry)) return;
      saveRegistry(
        this.home,
        settings.registry,
        readRegistryBytes(settings.registry),
        writeAfresh(value, settings),
      );
      await saveWaiting(this.home, settings);
    });
  }

  private locked<T>(work: () => Promise<T>): Promise<T> {
    return withLock(this.home, 'registry', work);
  }

  private async submit(settings: RegistrySettings, request: Edit, fresh: boolean): Promise<EditResult> {
    const view = await this.table(settings);
    // A base exists whatever state the file is in, so its edit waits for the repair.
    if (view.problem && !view.canRestore && request.kind !== 'base') throw new Problem(view.problem);
    const edit = fresh ? prepare(view, request) : request;
    const outcome = applyEdit(view, edit);
    if ('clash' in outcome) {
      if (fresh && outcome.clash.cells.length === 0) throw new Problem(outcome.clash.words);
      return { status: 'clash', clash: outcome.clash };
    }

    const entry = { id: randomUUID(), registry: settings.registry, at: new Date().toISOString() };
    const { undo } = outcome;
    if (!undo) {
      const { reason } = await saveWaiting(this.home, settings);
      return reason ? { status: 'waiting', reason } : { status: 'saved' };
    }
    await this.waiting.update(({ edits }) => edits.push({ ...entry, edit }));
    if (fresh) {
      await this.undos.update(
        (list) => (list.edits = [...list.edits, { ...entry, edit: undo }].slice(-UNDO_DEPTH)),
      );
    }
    return this.resultOf(settings, entry.id);
  }

  private async resultOf(settings: RegistrySettings, id: string): Promise<EditResult> {
    const { reason, clashes } = await saveWaiting(this.home, settings);
    const clash = clashes?.get(id);
    if (clash) return { status: 'clash', clash };
    return reason ? { status: 'waiting', reason } : { status: 'saved' };
  }

  private async forget(id: string): Promise<void> {
    for (const file of [this.waiting, this.undos]) {
      await file.update((list) => (list.edits = list.edits.filter((listed) => listed.id !== id)));
    }
  }
}

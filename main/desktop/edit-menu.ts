import { Menu, type ContextMenuParams } from 'electron';
import type { Language } from '../platform/problem.ts';

/** Electron has no right-click menu of its own, and many people paste a link no other way. */
export function showEditMenu({ isEditable, editFlags }: ContextMenuParams, language: Language): void {
  if (!isEditable && !editFlags.canCopy) return;
  const say = (zh: string, en: string) => (language === 'zh' ? zh : en);
  Menu.buildFromTemplate([
    { role: 'cut', label: say('剪切', 'Cut'), enabled: editFlags.canCut, visible: isEditable },
    { role: 'copy', label: say('复制', 'Copy'), enabled: editFlags.canCopy },
    { role: 'paste', label: say('粘贴', 'Paste'), enabled: editFlags.canPaste, visible: isEditable },
  ]).popup();
}

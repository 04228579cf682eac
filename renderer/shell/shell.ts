import { createContext, use, type ReactNode } from 'react';

/** A lesson, and the line of it to show. */
export interface LessonPlace {
  path: string;
  line?: number;
}

export type Route =
  { screen: 'now' | 'customers' | 'settings' } | { screen: 'lessons'; lesson?: LessonPlace };

export interface Toast {
  text: string;
  isFault?: boolean;
  action?: { label: string; run: () => unknown };
}

/** What any screen can ask of the window. */
export interface Shell {
  go: (route: Route) => void;
  showDialog: (dialog: ReactNode) => void;
  closeDialog: () => void;
  toast: (toast: Toast) => void;
}

export const ShellContext = createContext<Shell | null>(null);

export function useShell(): Shell {
  const shell = use(ShellContext);
  if (!shell) throw new Error('useShell is called outside the window');
  return shell;
}

import { useEffect, useEffectEvent } from 'react';

const IS_MAC = navigator.userAgent.includes('Mac');

export const shortcutLabel = (key: string) => (IS_MAC ? `⌘${key}` : `Ctrl ${key}`);

export const hasCommandKey = (event: { metaKey: boolean; ctrlKey: boolean }) =>
  IS_MAC ? event.metaKey : event.ctrlKey;

/** Acts on Ctrl, or ⌘, with one of the keys. Nothing happens under a dialog or during IME composition. */
export function useShortcuts(actions: Record<string, (event: KeyboardEvent) => void>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!hasCommandKey(event) || event.altKey || event.shiftKey || event.isComposing) return;
    if (!document.querySelector('[role=dialog]')) actions[event.key.toLowerCase()]?.(event);
  });
  useEffect(() => {
    // Captured, because the controls stop their key events from bubbling.
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener('keydown', listener, true);
    return () => window.removeEventListener('keydown', listener, true);
  }, []);
}

import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  tone?: 'neutral' | 'accent' | 'ok' | 'warning';
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, children }: Props) {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon />}
      <span className="clip">{children}</span>
    </span>
  );
}

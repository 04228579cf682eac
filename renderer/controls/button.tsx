import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, Tooltip, TooltipTrigger, type ButtonProps } from 'react-aria-components';

type Props = Omit<ButtonProps, 'children' | 'className'>;

const TOOLTIP_DELAY_MS = 500;

export function Button({
  look = 'plain',
  icon: Icon,
  isPending,
  onPress,
  children,
  ...props
}: Props & { look?: 'primary' | 'plain' | 'quiet' | 'danger'; icon?: LucideIcon; children: ReactNode }) {
  return (
    // React Aria's own pending state leaves an announcement behind that names a button which is gone.
    <AriaButton
      {...props}
      className="button"
      data-look={look}
      aria-disabled={isPending}
      onPress={isPending ? undefined : onPress}
    >
      {' '}
      {isPending ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

export function IconButton({ icon: Icon, label, ...props }: Props & { icon: LucideIcon; label: string }) {
  return (
    <TooltipTrigger delay={TOOLTIP_DELAY_MS}>
      <AriaButton {...props} className="button icon-button" data-look="quiet" aria-label={label}>
        <Icon />
      </AriaButton>
      <Tooltip className="tooltip" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}

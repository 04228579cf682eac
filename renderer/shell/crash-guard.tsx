import { Component, type ReactNode } from 'react';
import { Failed } from '../controls/states.tsx';

/** Shows a failure in place of a part that could not be drawn, where React would leave a blank window. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    return error ? <Failed error={error} onRetry={() => location.reload()} /> : this.props.children;
  }
}

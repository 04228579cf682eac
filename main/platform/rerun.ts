/** Work that must not overlap itself. Any number of requests during a run are served by one more run. */
export class Rerun {
  private running: Promise<void> | undefined;
  private queued: Promise<void> | undefined;

  constructor(private readonly work: () => Promise<void>) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  /** A long run can check this and make way. */
  get isWantedAgain(): boolean {
    return this.queued !== undefined;
  }

  /** Settles once a run that began after this call has ended. */
  request(): Promise<void> {
    if (!this.running) return (this.running = this.work().finally(() => (this.running = undefined)));
    const again = () => {
      this.queued = undefined;
      return this.request();
    };
    return (this.queued ??= this.running.then(again, again));
  }

  /** Settles once no run is under way or wanted. */
  async idle(): Promise<void> {
    while (this.queued ?? this.running) await (this.queued ?? this.running);
  }
}

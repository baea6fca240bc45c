// Decides when to store something that keeps changing, so that storing takes a small share of the time.

/** The least time between two writes, and the most bytes a millisecond: what is large is stored seldom. */
const PACES = {
  /** For what the user did, which cannot be computed again. */
  soon: { gapMs: 150, bytesPerMs: 20_000 },
  /** For training, which would repeat itself exactly. */
  routine: { gapMs: 1000, bytesPerMs: 2000 },
};
const RETRY_MS = 5000;

export class WriteScheduler {
  /** Of the last write. */
  bytes = 0;
  hasFailed = false;
  private wanted: keyof typeof PACES | undefined;
  private isWriting = false;
  private wroteAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `write` says how many bytes it stored. If it fails, it is tried again until it succeeds. */
  constructor(
    private readonly write: () => Promise<number>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  get isBehind(): boolean {
    return this.wanted !== undefined || this.isWriting;
  }

  noteChange(pace: keyof typeof PACES): void {
    if (this.wanted !== "soon") this.wanted = pace;
    const { gapMs, bytesPerMs } = PACES[this.wanted];
    const isRetry = this.hasFailed && this.wanted === "routine";
    const wait = Math.max(isRetry ? RETRY_MS : gapMs, this.bytes / bytesPerMs);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), this.wroteAt + wait - performance.now());
  }

  /** Writes any change now. */
  async flush(): Promise<void> {
    if (!this.wanted || this.isWriting) return;
    this.wanted = undefined;
    this.isWriting = true;
    try {
      this.bytes = await this.write();
      this.hasFailed = false;
    } catch (error) {
      this.hasFailed = true;
      this.wanted ??= "routine";
      this.onFailure(error);
    }
    this.wroteAt = performance.now();
    this.isWriting = false;
    if (this.wanted) this.noteChange(this.wanted);
  }
}

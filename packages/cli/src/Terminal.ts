export const EXIT = { success: 0, didNotPass: 1, badInput: 2 } as const;

/** What a command may use of its process. */
export interface Streams {
  env: Record<string, string | undefined>;
  out(text: string): void;
  err(text: string): void;
  /** From now on, Ctrl-C calls the listener and does not end the process. */
  onInterrupt(listener: () => void): void;
}

/** Names come from traces and incidents, and must not steer the terminal. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

/** Results go to standard output, and everything else to standard error. */
export class Terminal {
  exitCode: number = EXIT.success;

  constructor(readonly streams: Streams) {}

  result(text: string): void {
    this.streams.out(text.endsWith('\n') ? text : `${text}\n`);
  }

  json(value: unknown): void {
    this.result(JSON.stringify(value, null, 2));
  }

  progress(text: string): void {
    this.streams.err(`${plain(text)}\n`);
  }

  warn(warnings: string[]): void {
    for (const warning of warnings) this.progress(`Warning: ${warning}`);
  }
}

import { plain, plainLines } from '@faultline/core';

export const EXIT = { success: 0, didNotPass: 1, badInput: 2 } as const;

/** What a command may use of its process. */
export interface Streams {
  env: Record<string, string | undefined>;
  out(text: string): void;
  err(text: string): void;
  /** Gives the line that a person types. Absent where there is no terminal. */
  ask?(question: string): Promise<string>;
  /** From now on, Ctrl-C calls the listener and does not end the process. */
  onInterrupt(listener: () => void): void;
}

const escaped = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Results go to standard output, and everything else to standard error. No name in either can steer the terminal. */
export class Terminal {
  exitCode: number = EXIT.success;

  constructor(readonly streams: Streams) {}

  result(text: string): void {
    this.streams.out(plainLines(text.endsWith('\n') ? text : `${text}\n`));
  }

  json(value: unknown): void {
    this.result(plainLines(JSON.stringify(value, null, 2), escaped));
  }

  progress(text: string): void {
    this.streams.err(`${plain(text)}\n`);
  }

  warn(warnings: string[]): void {
    for (const warning of warnings) this.progress(`Warning: ${warning}`);
  }
}

import { plain } from '@faultline/core';
import { Terminal } from '../Terminal';

/** Without a terminal, every answer is empty, and so a no. */
export class Questions {
  constructor(private readonly terminal: Terminal) {}

  get canAsk(): boolean {
    return Boolean(this.terminal.streams.ask);
  }

  async ask(question: string): Promise<string> {
    return (
      (await this.terminal.streams.ask?.(`${plain(question)} `))?.trim() ?? ''
    );
  }

  async confirm(question: string): Promise<boolean> {
    return /^y(es)?$/i.test(await this.ask(`${question} [y/N]`));
  }
}

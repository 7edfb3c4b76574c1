import { Clock, within } from '@faultline/connectors';
import { checkOf } from '@faultline/core';
import { Check } from '@faultline/plugin-chaos-common';
import { messageOf } from '../platform/messageOf';

const CHECK_TIMEOUT_MS = 15_000;

/** Collects pre-flight checks. One that cannot answer has failed. */
export class Checklist {
  readonly checks: Check[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly signal?: AbortSignal,
  ) {}

  add(...[id, parts]: Parameters<typeof checkOf>): void {
    this.checks.push(checkOf(id, parts));
  }

  fail(id: string, message: string, remedy: string): void {
    this.checks.push({ id, passed: false, message, remedy });
  }

  /** Gives undefined, and a failed check, if the question cannot be answered in time. */
  async ask<T>(
    id: string,
    what: string,
    question: (signal: AbortSignal) => Promise<T>,
  ): Promise<T | undefined> {
    try {
      return await within(this.clock, CHECK_TIMEOUT_MS, question, this.signal);
    } catch (error) {
      this.fail(
        id,
        `Could not check ${what}: ${messageOf(error)}`,
        'Remove that cause, and run the drill again.',
      );
      return undefined;
    }
  }

  async include(
    id: string,
    what: string,
    question: (signal: AbortSignal) => Promise<Check[]>,
  ): Promise<void> {
    const answers = await this.ask(id, what, question);
    this.checks.push(...(answers ?? []));
  }
}

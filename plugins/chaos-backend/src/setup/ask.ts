import { Clock, within } from '@faultline/connectors';
import { SetupCheck } from '@faultline/plugin-chaos-common';
import { messageOf } from '../platform/messageOf';

const TIMEOUT_MS = 10_000;

export type Ask = (
  failure: Omit<SetupCheck, 'passed'> & { remedy: string },
  question: (signal: AbortSignal) => Promise<SetupCheck[] | string>,
) => Promise<SetupCheck[]>;

/** A question answers with its checks, or with the sentence of one that passed. One that throws or stalls has failed. */
export function askWith(clock: Clock): Ask {
  return async (failure, question) => {
    try {
      const answer = await within(clock, TIMEOUT_MS, question);
      return typeof answer === 'string'
        ? [{ id: failure.id, passed: true, message: answer }]
        : answer;
    } catch (error) {
      const message = `${failure.message} ${messageOf(error)}`;
      return [{ ...failure, passed: false, broken: true, message }];
    }
  };
}

export const isBlocker = ({ passed, optional }: SetupCheck): boolean =>
  !passed && !optional;

export const asOptional = (check: SetupCheck): SetupCheck => ({
  ...check,
  optional: true,
});

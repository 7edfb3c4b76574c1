import { Check, SignalDiscovery } from '@faultline/plugin-chaos-common';
import { HttpError } from '../http/HttpError';

export interface SignalProblem {
  problem: string;
  remedy: string;
}

const MAX_PROBLEMS_SHOWN = 10;

/** The pre-flight check of every signal source. `success` is its message where there is no problem. */
export function freshnessCheck(
  problems: SignalProblem[],
  success: string,
): Check {
  const id = 'signals-fresh';
  if (problems.length === 0) return { id, passed: true, message: success };
  const shown = problems.slice(0, MAX_PROBLEMS_SHOWN);
  const more = problems.length - shown.length;
  return {
    id,
    passed: false,
    message: [
      ...shown.map(({ problem }) => problem),
      ...(more > 0 ? [`And ${more} more.`] : []),
    ].join(' '),
    remedy: [...new Set(problems.map(({ remedy }) => remedy))].join(' '),
  };
}

/** The same check, from what a source finds. */
export async function checkByDiscovery(
  discovery: Promise<SignalDiscovery>,
): Promise<Check[]> {
  const problems = await discovery.then(
    ({ services }) =>
      services.flatMap(({ state, message, remedy = '' }) =>
        state === 'measured' || state === 'idle'
          ? []
          : { problem: message, remedy },
      ),
    error => {
      if (error instanceof HttpError) return [error];
      throw error;
    },
  );
  return [
    freshnessCheck(
      problems,
      'The requests of every service in reach are counted.',
    ),
  ];
}

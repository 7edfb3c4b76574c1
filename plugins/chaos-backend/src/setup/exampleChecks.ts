import { checkOf, listed } from '@faultline/core';
import { SetupCheck } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { ownerCheck } from '../preflight/targetChecks';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { isBlocker } from './ask';

type Example = Required<Peer>;

interface Wording {
  id: string;
  /** Each is completed by a list of services. */
  fine: string;
  wrong: string;
}

/** One line for the services that pass and one for the rest, which blocks only if none passes. */
export async function forEach(
  examples: Example[],
  { id, fine, wrong }: Wording,
  check: (example: Example) => SetupCheck[] | Promise<SetupCheck[]>,
): Promise<SetupCheck[]> {
  const answers = await Promise.all(
    examples.map(async example => ({
      name: example.service.id,
      blocker: (await check(example)).find(isBlocker),
    })),
  );
  const passing = answers.filter(({ blocker }) => !blocker);
  const failing = answers.filter(({ blocker }) => blocker);
  const names = (some: typeof answers) => listed(some.map(({ name }) => name));
  return [
    ...passing.slice(0, 1).map(() => ({
      id,
      passed: true,
      message: `${fine} ${names(passing)}.`,
    })),
    ...failing.slice(0, 1).map(({ blocker }) => ({
      id,
      passed: false,
      optional: passing.length > 0,
      message: `${wrong} ${names(failing)}. ${blocker!.message}`,
      remedy: blocker!.remedy,
    })),
  ];
}

/** Tries what pre-flight asks of every target, on services that run in the environment. */
export async function exampleChecks(
  configured: ConfiguredEnvironment,
  examples: Example[],
): Promise<SetupCheck[]> {
  const checks = await Promise.all([
    forEach(
      examples,
      {
        id: 'replicas-ready',
        fine: 'A replica is ready for',
        wrong: 'No replica is ready for',
      },
      ({ deployment }) => [
        checkOf('replicas-ready', {
          fine: '',
          problem:
            !deployment.replicas.some(({ ready }) => ready) &&
            'A drill needs a healthy target.',
          remedy: 'Start or repair them, or correct their addresses.',
        }),
      ],
    ),
    forEach(
      examples,
      {
        id: 'owner-matches',
        fine: "It confirms the catalog's owner of",
        wrong: "It does not confirm the catalog's owner of",
      },
      example => [ownerCheck(configured, example)],
    ),
  ]);
  return checks.flat();
}

import { SetupCheck } from '@faultline/plugin-chaos-common';
import { Runner } from '@faultline/plugin-chaos-node';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { Ask, asOptional, isBlocker } from './ask';

async function checkRunner(
  runner: Runner,
  section: string,
  ask: Ask,
): Promise<SetupCheck[]> {
  const checks = await ask(
    {
      id: 'runner-answers',
      message: 'It does not answer.',
      remedy: `Start it, or correct ${section}.runners.${runner.name}.`,
    },
    async signal => {
      if (runner.checkSetup) return runner.checkSetup(signal);
      await runner.listLeftovers(signal);
      return 'It answers, and lists its faults.';
    },
  );
  return checks.map(check => ({
    ...check,
    message: `Runner ${runner.name}: ${check.message}`,
  }));
}

const works = (checks: SetupCheck[]): boolean =>
  checks.some(check => check.passed) && !checks.some(isBlocker);

/** Drills need one runner that works: the environment's `runner`, if it names one. */
export async function runnerChecks(
  { environment, runners, defaultRunner }: ConfiguredEnvironment,
  ask: Ask,
): Promise<SetupCheck[]> {
  const section = `chaos.environments.${environment.name}`;
  const answers = await Promise.all(
    runners.map(async runner => ({
      isUsed: !defaultRunner || runner.name === defaultRunner,
      checks: await checkRunner(runner, section, ask),
    })),
  );
  const oneWorks = answers.some(
    ({ isUsed, checks }) => isUsed && works(checks),
  );
  const all = answers.flatMap(({ isUsed, checks }) =>
    isUsed && !oneWorks ? checks : checks.map(asOptional),
  );
  if (oneWorks || all.some(isBlocker)) return all;
  return [
    {
      id: 'runner-present',
      passed: false,
      ...(defaultRunner
        ? {
            message: `The chosen runner, ${defaultRunner}, is not present.`,
            remedy: `Install it, or remove ${section}.runner.`,
          }
        : {
            message: 'There is no runner, so nothing can inject a fault.',
            remedy: `Add a runner's module to the backend, and configure it under ${section}.runners.`,
          }),
    },
    ...all,
  ];
}

/* eslint-disable jest/no-export -- it declares tests for other files to run */
import { conformanceRules } from './conformanceRules';
import { ConformanceRun } from './ConformanceRun';
import { ConformanceOptions, RunnerHarness } from './RunnerHarness';

/**
 * Declares the Jest tests that every runner must pass. They run in order, and inject three faults
 * in all. `setUp` is called once, after the `beforeAll` hooks of the enclosing `describe`.
 */
export function describeRunnerConformance(
  name: string,
  options: ConformanceOptions,
  setUp: () => RunnerHarness | Promise<RunnerHarness>,
): void {
  describe(`${name} conforms to the runner contract`, () => {
    let run: ConformanceRun;

    beforeAll(async () => {
      const harness = await setUp();
      run = new ConformanceRun(harness, await harness.createRunner());
    });
    afterAll(() => run?.removeAll());

    // eslint-disable-next-line jest/expect-expect -- the rules assert
    it.each(Object.entries(conformanceRules(options)))('%s', (_name, rule) =>
      rule(run),
    );
  });
}

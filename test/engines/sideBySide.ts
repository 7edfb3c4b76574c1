/* eslint-disable jest/no-export, jest/expect-expect -- it declares tests for other files to run */
import pLimit from 'p-limit';

/** Declares tests that mostly wait, and runs a few of them at a time. */
export function sideBySide(
  tests: Record<string, () => Promise<unknown>>,
): void {
  const runs = new Map<string, Promise<unknown>>();
  beforeAll(() => {
    const limit = pLimit(6);
    for (const [name, test] of Object.entries(tests)) {
      runs.set(name, limit(test));
      runs.get(name)!.catch(() => {});
    }
  });
  it.each(Object.keys(tests))('%s', name => runs.get(name));
}

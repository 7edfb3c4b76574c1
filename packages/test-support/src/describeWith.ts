import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { sharedPath } from './paths';

export interface Needs {
  /** The reference data beside the checkout. */
  shared?: boolean;
  root?: boolean;
  /** Programs on the PATH. */
  programs?: string[];
  /** Environment variables that name a server or a file. */
  variables?: string[];
  /** Anything else, by name, and whether it is there. */
  other?: Record<string, boolean>;
}

function missing(needs: Needs): string[] {
  const isOnPath = (program: string) =>
    spawnSync('sh', ['-c', 'command -v "$0"', program], { env: process.env })
      .status === 0;
  return [
    ...(needs.shared && !existsSync(sharedPath('data'))
      ? ['the folder ../shared']
      : []),
    ...(needs.root && process.getuid?.() !== 0 ? ['root'] : []),
    ...(needs.programs ?? []).filter(program => !isOnPath(program)),
    ...(needs.variables ?? []).filter(variable => !process.env[variable]),
    ...Object.keys(needs.other ?? {}).filter(name => !needs.other![name]),
  ];
}

/** `describe` for tests that need more than Node. Where that is missing, it says so and skips. */
export function describeWith(
  needs: Needs,
  name: string,
  tests: () => void,
): void {
  const lacking = missing(needs);
  if (lacking.length === 0) {
    describe(name, tests);
    return;
  }
  process.stderr.write(
    `\n*** SKIPPED "${name}": it needs ${lacking.join(', ')} ***\n`,
  );
  describe(name, () => {
    it.skip(`needs ${lacking.join(', ')}`, () => {});
  });
}

import { InputError } from '@backstage/errors';
import { plainLines } from '@faultline/core';
import { Command } from 'commander';
import { XMLBuilder } from 'fast-xml-parser';
import { appendFile, writeFile } from 'node:fs/promises';

export interface CiFlags {
  junit?: string;
  summary?: string;
}

/** One drill or gate, as one test case. */
export interface CiResult {
  suite: string;
  name: string;
  seconds?: number;
  problem?: { kind: 'failure' | 'error'; message: string };
  markdown: string;
}

export function addCiFlags(command: Command): Command {
  return command
    .option('--junit <file>', 'write the result as JUnit XML')
    .option(
      '--summary <file>',
      'append the result in Markdown, such as to $GITHUB_STEP_SUMMARY',
    );
}

function toJUnit({
  suite,
  name,
  seconds = 0,
  problem,
  markdown,
}: CiResult): string {
  const xml: string = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    format: true,
  }).build({
    '?xml': { '@version': '1.0', '@encoding': 'UTF-8' },
    testsuites: {
      testsuite: {
        '@name': suite,
        '@tests': 1,
        '@failures': Number(problem?.kind === 'failure'),
        '@errors': Number(problem?.kind === 'error'),
        '@time': seconds,
        testcase: {
          '@classname': suite,
          '@name': name,
          '@time': seconds,
          ...(problem && { [problem.kind]: { '@message': problem.message } }),
          'system-out': markdown,
        },
      },
    },
  });
  // XML has no way to write control characters.
  return plainLines(xml);
}

/** Writes the files that the flags ask for, and makes the result only then. */
export async function writeCiFiles(
  { junit, summary }: CiFlags,
  make: () => Promise<CiResult>,
): Promise<void> {
  if (!junit && !summary) return;
  const result = await make();
  const refuse = ({ path, code }: NodeJS.ErrnoException): never => {
    throw new InputError(
      `${path} cannot be written (${code}). Check its folder and permissions.`,
    );
  };
  if (junit) await writeFile(junit, toJUnit(result)).catch(refuse);
  if (summary)
    await appendFile(summary, `${plainLines(result.markdown)}\n`).catch(refuse);
}

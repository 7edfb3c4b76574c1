import { InputError } from '@backstage/errors';
import { plainLines } from '@faultline/core';
import { Command } from 'commander';
import { XMLBuilder } from 'fast-xml-parser';
import { appendFile, writeFile } from 'node:fs/promises';

export interface CiFlags {
  junit?: string;
  summary?: string;
}

export interface CiCase {
  name: string;
  problem?: { kind: 'failure' | 'error' | 'skipped'; message: string };
}

/** One drill or gate, as a test case. */
export interface CiResult extends CiCase {
  suite: string;
  seconds?: number;
  markdown: string;
  /** Test cases that follow it. */
  parts?: CiCase[];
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
  parts = [],
}: CiResult): string {
  const cases = [{ name, problem }, ...parts];
  const count = (kind: string): number =>
    cases.filter(each => each.problem?.kind === kind).length;
  const xml: string = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    format: true,
  }).build({
    '?xml': { '@version': '1.0', '@encoding': 'UTF-8' },
    testsuites: {
      testsuite: {
        '@name': suite,
        '@tests': cases.length,
        '@failures': count('failure'),
        '@errors': count('error'),
        ...(count('skipped') > 0 && { '@skipped': count('skipped') }),
        '@time': seconds,
        testcase: cases.map((each, index) => ({
          '@classname': suite,
          '@name': each.name,
          '@time': index === 0 ? seconds : 0,
          ...(each.problem && {
            [each.problem.kind]: { '@message': each.problem.message },
          }),
          ...(index === 0 && { 'system-out': markdown }),
        })),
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

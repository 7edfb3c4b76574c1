import { InputError } from '@backstage/errors';
import { Command } from 'commander';
import { writeFile } from 'node:fs/promises';
import { Terminal } from '../Terminal';

export interface DeliveryFlags {
  output?: string;
  dryRun?: boolean;
}

export function addDeliveryFlags(command: Command): Command {
  return command
    .option(
      '-o, --output <file>',
      'the file to write, or "json" to print JSON (default: standard output)',
    )
    .option('--dry-run', 'print the result, and write no file');
}

/** Writes a converted file where ChaosRank's flags say. */
export async function deliver(
  result: { text: string; json: unknown; summary: string },
  { output, dryRun }: DeliveryFlags,
  terminal: Terminal,
): Promise<void> {
  if (output === 'json') terminal.json(result.json);
  else if (!output || output === '-' || dryRun) terminal.result(result.text);
  else {
    await writeFile(output, result.text).catch(({ code }) => {
      throw new InputError(
        `${output} cannot be written (${code}). Check its folder and permissions.`,
      );
    });
    terminal.progress(`Wrote ${result.summary} to ${output}.`);
  }
}

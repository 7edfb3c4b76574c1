import { readRecording } from '@faultline/plugin-chaos-common';
import { Command } from 'commander';
import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { stringify } from 'yaml';
import { outputOption } from '../inputs/flags';
import { Terminal } from '../Terminal';

interface RequestsFlags {
  service: string;
  host?: string;
  allowWrites?: boolean;
  headerSet?: string;
  output: 'yaml' | 'json';
}

async function open(path: string): Promise<Blob> {
  if (!(await stat(path).catch(() => undefined))?.isFile())
    throw new Error('There is no such file.');
  return openAsBlob(path);
}

export function addRequests(program: Command, terminal: Terminal): void {
  program
    .command('requests <file>')
    .description(
      'print the request mix of a HAR file or an access log, without its credentials',
    )
    .requiredOption('--service <id>', 'the service that receives the requests')
    .option('--host <host>', 'whose requests to keep (default: the busiest)')
    .option('--allow-writes', 'keep methods other than GET and HEAD')
    .option(
      '--header-set <name>',
      "the backend's header set that signs the requests in",
    )
    .addOption(outputOption('yaml', 'json'))
    .action(async (path: string, { output, ...options }: RequestsFlags) => {
      const { requests, notes } = await open(path)
        .then(file => readRecording(file, options))
        .catch(({ message }) => {
          throw new Error(`${path}: ${message}`);
        });
      notes.forEach(note => terminal.progress(note));
      if (output === 'json') terminal.json(requests);
      else terminal.result(stringify(requests).trimEnd());
    });
}

import { InputError } from '@backstage/errors';
import { DrillExport } from '@faultline/plugin-chaos-common';
import { Command, Option } from 'commander';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { outputOption, portalOption } from '../inputs/flags';
import { PortalClient } from '../portal/PortalClient';
import { Terminal } from '../Terminal';

interface ExportFlags {
  portal: string;
  output: 'text' | 'json';
  dir?: string;
  file?: string;
}

async function writeFolder(
  folder: string,
  { files }: DrillExport,
): Promise<void> {
  const refuse = ({ code }: NodeJS.ErrnoException): never => {
    throw new InputError(
      `${folder} cannot be written (${code}). Check its path and permissions.`,
    );
  };
  await mkdir(folder, { recursive: true }).catch(refuse);
  if ((await readdir(folder)).length > 0)
    throw new InputError(
      `${folder} is not empty. Name another folder with --dir.`,
    );
  for (const [name, text] of Object.entries(files))
    await writeFile(join(folder, basename(name)), text).catch(refuse);
}

async function writeExperiment(path: string, text: string): Promise<void> {
  await writeFile(path, text, { flag: 'wx' }).catch(({ code }) => {
    throw new InputError(
      code === 'EEXIST'
        ? `${path} exists already. Delete it, or name another file.`
        : `${path} cannot be written (${code}). Check its folder and permissions.`,
    );
  });
}

export function addDrillExport(drill: Command, terminal: Terminal): void {
  drill
    .command('export <id>')
    .description(
      'write the telemetry of a drill as a folder that "diagnose" reads, or its experiment as a file',
    )
    .addOption(portalOption().makeOptionMandatory())
    .option('--dir <folder>', 'a new or empty folder (default: drill-ID)')
    .addOption(
      new Option(
        '--file <path>',
        'write the experiment, for "drill run --file", to this new file or to - for standard output',
      ).conflicts(['dir', 'output']),
    )
    .addOption(outputOption('text', 'json'))
    .action(async (id: string, { portal, output, dir, file }: ExportFlags) => {
      const client = new PortalClient(portal, terminal.streams.env);
      if (file !== undefined) {
        const { text } = await client.call('getExperimentFile', id);
        if (file !== '-') await writeExperiment(file, text);
        terminal.result(file === '-' ? text : file);
        return;
      }
      const folder = dir ?? `drill-${id}`;
      const found = await client.call('getExport', id);
      await writeFolder(folder, found);
      if (found.withheldLogs.length > 0)
        terminal.progress(
          `The logs of ${found.withheldLogs.join(
            ', ',
          )} are left out. Only their owners and Faultline's administrators can export them.`,
        );
      if (output === 'text') terminal.result(folder);
      else
        terminal.json({
          ...(await client.call('getDrill', id)),
          folder,
        });
    });
}

import { InputError } from '@backstage/errors';
import { DrillExport } from '@faultline/plugin-chaos-common';
import { Command } from 'commander';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { outputOption, portalOption } from '../inputs/flags';
import { PortalClient } from '../portal/PortalClient';
import { Terminal } from '../Terminal';

interface ExportFlags {
  portal: string;
  output: 'text' | 'json';
  dir?: string;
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

export function addDrillExport(drill: Command, terminal: Terminal): void {
  drill
    .command('export <id>')
    .description(
      'write the telemetry of a drill as a folder that "diagnose" reads',
    )
    .addOption(portalOption().makeOptionMandatory())
    .option('--dir <folder>', 'a new or empty folder (default: drill-ID)')
    .addOption(outputOption('text', 'json'))
    .action(async (id: string, { portal, output, dir }: ExportFlags) => {
      const client = new PortalClient(portal, terminal.streams.env);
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

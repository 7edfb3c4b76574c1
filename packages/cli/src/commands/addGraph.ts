import { Topology } from '@faultline/plugin-chaos-common';
import { Command } from 'commander';
import { outputOption } from '../inputs/flags';
import { readSettingsFile } from '../inputs/readSettingsFile';
import {
  addSourceFlags,
  readSources,
  SourceFlags,
} from '../inputs/readSources';
import { formatDot } from '../output/formatDot';
import { formatCsv, formatTable } from '../output/tables';
import { Terminal } from '../Terminal';

interface GraphFlags extends SourceFlags {
  output: 'dot' | 'json' | 'csv' | 'table';
}

function printGraph(
  topology: Topology,
  { output }: GraphFlags,
  terminal: Terminal,
): void {
  const edges = topology.edges.map(
    ({ from, to, calls, async, declared, traced }) => ({
      from,
      to,
      calls,
      async,
      declared,
      traced,
    }),
  );
  const nodes = topology.services.map(({ id, entityRef, type }) => ({
    id,
    entityRef,
    type,
  }));
  if (output === 'json') terminal.json({ nodes, edges });
  else if (output === 'dot') terminal.result(formatDot(topology));
  else if (output === 'csv')
    terminal.result(
      formatCsv(['from', 'to', 'calls', 'async', 'declared', 'traced'], edges),
    );
  else {
    terminal.result(
      formatTable([
        ['Dependent', 'Dependency', 'Calls', 'Kind'],
        ...edges.map(edge => [
          edge.from,
          edge.to,
          edge.calls,
          edge.async ? 'async' : 'synchronous',
        ]),
      ]),
    );
  }
}

export function addGraph(program: Command, terminal: Terminal): void {
  addSourceFlags(program.command('graph'))
    .description('print the topology, from dependent to dependency')
    .addOption(outputOption('dot', 'json', 'csv', 'table'))
    .action(async (flags: GraphFlags) => {
      const file = await readSettingsFile(flags.config, terminal);
      const { topology } = await readSources(
        flags,
        {
          aliases: file.aliases ?? {},
          minCallFrequency:
            flags.minCallFrequency ?? file.graph?.min_call_frequency,
        },
        terminal,
      );
      printGraph(topology, flags, terminal);
    });
}

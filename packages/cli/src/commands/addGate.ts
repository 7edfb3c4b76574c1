import { Gate } from '@faultline/plugin-chaos-common';
import { markdownText, plain } from '@faultline/core';
import {
  addCiFlags,
  CiFlags,
  CiResult,
  writeCiFiles,
} from '../output/writeCiFiles';
import { Command } from 'commander';
import { outputOption, portalOption } from '../inputs/flags';
import { PortalClient } from '../portal/PortalClient';
import { EXIT, Terminal } from '../Terminal';

interface GateFlags extends CiFlags {
  portal: string;
  output: 'text' | 'json';
  environment?: string;
  revision?: string;
}

function formatGate({ entityRef, passed, pass, reasons }: Gate): string {
  const lines = passed
    ? [
        `${entityRef} passes the gate: drill ${pass!.drillId} passed in ${
          pass!.environment
        } at ${pass!.at}, and no finding is open.`,
      ]
    : [
        `${entityRef} does not pass the gate:`,
        ...reasons.map(reason => `- ${reason}`),
      ];
  return lines.map(plain).join('\n');
}

function gateResult(gate: Gate): CiResult {
  const text = formatGate(gate);
  const lines = text
    .split('\n')
    .map(line =>
      line.replace(
        /^(- )?(.*)/,
        (_, bullet = '', words) => bullet + markdownText(words),
      ),
    );
  return {
    suite: gate.entityRef,
    name: 'Resilience gate',
    problem: gate.passed
      ? undefined
      : { kind: 'failure', message: gate.reasons.join(' ') },
    markdown: `# Resilience gate\n\n${lines.join('\n\n')}\n`,
  };
}

export function addGate(program: Command, terminal: Terminal): void {
  addCiFlags(program.command('gate <entity>'))
    .description(
      'exit with 1 unless a service has a fresh pass and no open finding',
    )
    .addOption(portalOption().makeOptionMandatory())
    .addOption(outputOption('text', 'json'))
    .option('--environment <name>', 'count only the passes and findings there')
    .option(
      '--revision <text>',
      'what is deployed now, as given to "drill run"',
    )
    .action(async (entityRef: string, flags: GateFlags) => {
      const { portal, output, environment, revision } = flags;
      const client = new PortalClient(portal, terminal.streams.env);
      const gate = await client.call('getGate', {
        entityRef,
        environment,
        revision,
      });
      if (output === 'json') terminal.json(gate);
      else terminal.result(formatGate(gate));
      await writeCiFiles(flags, async () => gateResult(gate));
      if (!gate.passed) terminal.exitCode = EXIT.didNotPass;
    });
}

import { Gate } from '@faultline/plugin-chaos-common';
import { Command } from 'commander';
import { outputOption, portalOption } from '../inputs/flags';
import { PortalClient } from '../portal/PortalClient';
import { EXIT, plain, Terminal } from '../Terminal';

interface GateFlags {
  portal: string;
  output: 'text' | 'json';
  environment?: string;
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

export function addGate(program: Command, terminal: Terminal): void {
  program
    .command('gate <entity>')
    .description(
      'exit with 1 unless a service has a fresh pass and no open finding',
    )
    .addOption(portalOption().makeOptionMandatory())
    .addOption(outputOption('text', 'json'))
    .option('--environment <name>', 'count only the passes and findings there')
    .action(
      async (entityRef: string, { portal, output, environment }: GateFlags) => {
        const query = new URLSearchParams({
          entityRef,
          ...(environment !== undefined && { environment }),
        });
        const gate = await new PortalClient(
          portal,
          terminal.streams.env,
        ).json<Gate>(`/gate?${query}`);
        if (output === 'json') terminal.json(gate);
        else terminal.result(formatGate(gate));
        if (!gate.passed) terminal.exitCode = EXIT.didNotPass;
      },
    );
}

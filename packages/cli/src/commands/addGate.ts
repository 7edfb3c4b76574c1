import { Gate } from '@faultline/plugin-chaos-common';
import { Command } from 'commander';
import { outputOption, portalOption } from '../inputs/flags';
import { formatGate, gateResult } from '../output/formatGate';
import { addCiFlags, CiFlags, writeCiFiles } from '../output/writeCiFiles';
import { PortalClient } from '../portal/PortalClient';
import { SeriesWatcher } from '../portal/SeriesWatcher';
import { EXIT, Terminal } from '../Terminal';

interface GateFlags extends CiFlags {
  portal: string;
  output: 'text' | 'json';
  environment?: string;
  revision?: string;
  run?: boolean;
}

type Question = Pick<GateFlags, 'environment' | 'revision'> & {
  entityRef: string;
};

function canRun({ requirements }: Gate): boolean {
  return requirements.some(requirement => requirement.canRun);
}

async function runWhatLacks(
  question: Question,
  portal: PortalClient,
  terminal: Terminal,
): Promise<void> {
  const watcher = new SeriesWatcher(portal, terminal);
  watcher.stopOnInterrupt();
  const started = await portal
    .call('startSeries', { kind: 'gate', ...question })
    .catch(async error => {
      // Another pipeline's drills may just have opened it.
      if (!(await portal.call('getGate', question)).passed) throw error;
    });
  if (!started) return;
  const { title, environment, plan } = started;
  terminal.progress(`${title}, in ${environment}.`);
  if (plan.kind === 'gate')
    terminal.warn(
      plan.skipped.map(each => `Not run: ${each.title}. ${each.reason}`),
    );
  terminal.progress((await watcher.untilDone(started)).summary);
}

export function addGate(program: Command, terminal: Terminal): void {
  addCiFlags(program.command('gate <entity>'))
    .description(
      "exit with 1 unless a service has a fresh pass, no open finding, and all that its team's policy requires",
    )
    .addOption(portalOption().makeOptionMandatory())
    .addOption(outputOption('text', 'json'))
    .option('--environment <name>', 'count only the passes and findings there')
    .option(
      '--revision <text>',
      'what is deployed now, as given to "drill run"',
    )
    .option('--run', 'run the drills that are missing, and then judge again')
    .action(async (entityRef: string, flags: GateFlags) => {
      const { output, environment, revision, run } = flags;
      const portal = new PortalClient(flags.portal, terminal.streams.env);
      const question = { entityRef, environment, revision };
      let gate = await portal.call('getGate', question);
      if (run && canRun(gate)) {
        await runWhatLacks(question, portal, terminal);
        gate = await portal.call('getGate', question);
      }
      if (output === 'json') terminal.json(gate);
      else terminal.result(formatGate(gate));
      if (!run && canRun(gate))
        terminal.progress('Add --run to run the drills that are missing.');
      await writeCiFiles(flags, async () => gateResult(gate));
      if (!gate.passed) terminal.exitCode = EXIT.didNotPass;
    });
}

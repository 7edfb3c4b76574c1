import {
  addCiFlags,
  CiFlags,
  CiResult,
  writeCiFiles,
} from '../output/writeCiFiles';
import { heldEverywhere, provesSomething } from '@faultline/core';
import { DrillReport, FAULT_TYPES } from '@faultline/plugin-chaos-common';
import { Command, Option } from 'commander';
import {
  delayMs,
  outputOption,
  portalOption,
  rate,
  repeated,
  seconds,
} from '../inputs/flags';
import { formatReport } from '../output/formatReport';
import { DrillWatcher } from '../portal/DrillWatcher';
import { PortalClient } from '../portal/PortalClient';
import { startDrill, StartFlags } from '../portal/startDrill';
import { EXIT, Terminal } from '../Terminal';
import { addDrillExport } from './addDrillExport';

interface DrillFlags extends CiFlags, StartFlags {
  portal: string;
  output: 'text' | 'json' | 'markdown';
  wait?: boolean;
}

/** A weakness is a failure. A drill that proved nothing either way is an error. */
function drillResult(report: DrillReport, markdown: string): CiResult {
  const { verdict, summary, createdAt, endedAt, edges = [] } = report;
  const kind = provesSomething(report) ? 'failure' : 'error';
  const message =
    verdict === 'passed'
      ? edges
          .filter(edge => !edge.held)
          .map(edge => edge.message)
          .join(' ')
      : summary;
  return {
    suite: report.entityRef,
    name: report.title,
    seconds: endedAt
      ? (Date.parse(endedAt) - Date.parse(createdAt)) / 1000
      : undefined,
    problem: heldEverywhere(report) ? undefined : { kind, message },
    markdown,
  };
}

/** The steps of one `drill` command. */
class DrillCommand {
  private readonly portal: PortalClient;
  private readonly watcher: DrillWatcher;

  constructor(
    private readonly flags: DrillFlags,
    private readonly terminal: Terminal,
  ) {
    this.portal = new PortalClient(flags.portal, terminal.streams.env);
    this.watcher = new DrillWatcher(this.portal, terminal);
  }

  async run(entityRef: string | undefined): Promise<void> {
    const { wait } = this.flags;
    if (wait) this.watcher.stopOnInterrupt();
    const started = await startDrill(this.portal, entityRef, this.flags);
    this.terminal.progress(`Drill ${started.id}: ${started.title}`);
    const report = await this.show(started);
    this.failIf(!heldEverywhere(report) && Boolean(wait || report.verdict));
  }

  async stop(id: string): Promise<void> {
    const { stage, cleanup } = await this.show(
      await this.portal.call('stopDrill', id, { reason: this.flags.reason }),
    );
    this.failIf(stage === 'done' && cleanup === 'unconfirmed');
  }

  async report(id: string): Promise<void> {
    const report = await this.show(await this.portal.call('getDrill', id));
    this.failIf(Boolean(this.flags.wait) && !heldEverywhere(report));
  }

  private async show(current: DrillReport): Promise<DrillReport> {
    const { wait, output } = this.flags;
    const report = wait ? await this.watcher.untilDone(current) : current;
    const markdown = (): Promise<string> =>
      this.portal.call('getMarkdownReport', report.id);
    if (output === 'json') this.terminal.json(report);
    else if (output === 'text') this.terminal.result(formatReport(report));
    else this.terminal.result(await markdown());
    await writeCiFiles(this.flags, async () =>
      drillResult(report, await markdown()),
    );
    return report;
  }

  private failIf(failed: boolean): void {
    if (failed) this.terminal.exitCode = EXIT.didNotPass;
  }
}

export function addDrill(program: Command, terminal: Terminal): void {
  const drill = program
    .command('drill')
    .description('run, stop and read drills in a portal');
  const add = (
    name: 'run' | 'stop' | 'report',
    argument: string,
    description: string,
  ): Command =>
    addCiFlags(drill.command(`${name} ${argument}`))
      .description(description)
      .addOption(portalOption().makeOptionMandatory())
      .addOption(outputOption('text', 'json', 'markdown'))
      .option('--wait', 'follow the drill to its end')
      .action((subject: string, flags: DrillFlags) =>
        new DrillCommand(flags, terminal)[name](subject),
      );

  add(
    'run',
    '[entity]',
    "start a service's recommended drill, the one with --fault, or the one in --file",
  )
    .addOption(
      new Option('--file <path>', 'an experiment file').conflicts([
        'fault',
        'dependency',
      ]),
    )
    .addOption(new Option('--fault <type>', 'the fault').choices(FAULT_TYPES))
    .option(
      '--dependency <service>',
      'aim the fault at the edge to this service',
    )
    .option('--environment <name>', 'where to run it')
    .option('--delay <time>', 'the latency to add, such as 500ms', delayMs)
    .option(
      '--duration <time>',
      'how long the fault lasts, such as 30s or 2m',
      seconds,
    )
    .option(
      '--route <route>',
      'send only this, such as /items or "POST /items"; it can be repeated',
      repeated,
    )
    .option('--rate <number>', 'the requests to send each second', rate)
    .option(
      '--revision <text>',
      'what is deployed, such as a commit, for "gate"',
    )
    .option('--reason <text>', 'kept in the report')
    .option(
      '--idempotency-key <key>',
      'a later run with this key gives the same drill, and starts no other',
    );
  add('stop', '<id>', 'stop a drill').option(
    '--reason <text>',
    'kept in the report',
  );
  add('report', '<id>', "print a drill's report");
  addDrillExport(drill, terminal);
}

import { InputError } from '@backstage/errors';
import {
  judgeSweep,
  markdownText,
  parseFaultFlag,
  plain,
  summariseSweep,
  sweepToMarkdown,
  weaknessesOf,
} from '@faultline/core';
import {
  AppliedFault,
  Replay,
  SweepResult,
  Verdict,
} from '@faultline/plugin-chaos-common';
import { Command, InvalidArgumentError } from 'commander';
import { randomUUID } from 'node:crypto';
import { outputOption, portalOption } from '../inputs/flags';
import { formatReport } from '../output/formatReport';
import { formatSweep, sweepCases } from '../output/formatSweep';
import { addCiFlags, CiFlags, writeCiFiles } from '../output/writeCiFiles';
import { DrillWatcher } from '../portal/DrillWatcher';
import { PortalClient } from '../portal/PortalClient';
import { sweepFromFile } from '../sweeps/sweepFromFile';
import { EXIT, Terminal } from '../Terminal';

interface SweepFlags extends CiFlags {
  file?: string;
  portal?: string;
  output: 'text' | 'json' | 'markdown';
  wait?: boolean;
  environment?: string;
  revision?: string;
  reason?: string;
  idempotencyKey?: string;
  loseWriteReplies?: boolean;
  route?: string;
  fault?: AppliedFault[];
}

/** A sweep, from a file or from a portal. */
interface Outcome {
  subject: string;
  /** Null while it runs. */
  verdict: Verdict | null;
  isClean: boolean;
  summary: string;
  sweep?: SweepResult;
  text: string;
  json: object;
  markdown(): Promise<string>;
}

function faultFlag(text: string, earlier: AppliedFault[] = []): AppliedFault[] {
  const fault = parseFaultFlag(text);
  if (fault) return [...earlier, fault];
  throw new InvalidArgumentError('It must be like "front -> stock: hang".');
}

function replayOf({ route, fault }: SweepFlags): Replay | undefined {
  if (route && fault) return { route, faults: fault };
  if (route || fault)
    throw new InputError('A replay needs both --route and --fault.');
  return undefined;
}

async function fromFile(
  flags: SweepFlags,
  terminal: Terminal,
): Promise<Outcome> {
  const subject = flags.file!;
  const { sweep, stopped } = await sweepFromFile(
    subject,
    { replay: replayOf(flags), loseWriteReplies: flags.loseWriteReplies },
    terminal,
  );
  const verdict = stopped ? 'aborted' : judgeSweep(sweep);
  const summary = `${verdict[0].toUpperCase()}${verdict.slice(
    1,
  )}: ${summariseSweep(sweep)}.${stopped ? ` ${stopped}` : ''}`;
  return {
    subject,
    verdict,
    isClean: true,
    summary,
    sweep,
    text: plain(summary),
    json: { verdict, summary, ...sweep },
    markdown: async () =>
      [
        `# Sweep of ${markdownText(subject)}`,
        markdownText(summary),
        ...sweepToMarkdown(sweep),
      ].join('\n\n'),
  };
}

async function fromPortal(
  entityRef: string,
  flags: SweepFlags,
  terminal: Terminal,
): Promise<Outcome> {
  const { environment, revision, reason, loseWriteReplies, wait } = flags;
  const portal = new PortalClient(flags.portal!, terminal.streams.env);
  const watcher = new DrillWatcher(portal, terminal);
  if (wait) watcher.stopOnInterrupt();
  const started = await portal.call(
    'startSweep',
    {
      entityRef,
      environment,
      revision,
      reason,
      loseWriteReplies,
      replay: replayOf(flags),
    },
    { 'idempotency-key': flags.idempotencyKey ?? randomUUID() },
  );
  terminal.progress(`Drill ${started.id}: ${started.title}`);
  const report = wait ? await watcher.untilDone(started) : started;
  return {
    ...report,
    subject: report.entityRef,
    isClean: report.cleanup !== 'unconfirmed',
    text: formatReport(report),
    json: { ...report, ...report.sweep, notes: report.notes, sweep: undefined },
    markdown: () => portal.call('getMarkdownReport', report.id),
  };
}

/** Known weaknesses fail nothing, so long as all was tried and all is clean. */
function problemOf(
  { verdict, isClean, sweep }: Outcome,
  isReplay: boolean,
): 'failure' | 'error' | undefined {
  const weaknesses = sweep ? weaknessesOf(sweep) : [];
  if (weaknesses.some(({ isNew }) => isNew !== false || isReplay))
    return 'failure';
  const isWhole = sweep?.finished && isClean && sweep.recovered !== false;
  return isWhole && (verdict === 'passed' || verdict === 'failed')
    ? undefined
    : 'error';
}

async function runSweep(
  entity: string | undefined,
  flags: SweepFlags,
  terminal: Terminal,
): Promise<void> {
  const { file, portal, output } = flags;
  if (file ? entity || portal : !entity || !portal)
    throw new InputError('Give either ENTITY and --portal, or --file.');
  const outcome = await (file
    ? fromFile(flags, terminal)
    : fromPortal(entity!, flags, terminal));
  const { sweep, summary, verdict, text } = outcome;
  if (output === 'json') terminal.json(outcome.json);
  else if (output === 'markdown') terminal.result(await outcome.markdown());
  else terminal.result([text, sweep && formatSweep(sweep)].join('\n\n').trim());
  const kind = problemOf(outcome, !!flags.route);
  await writeCiFiles(flags, async () => ({
    suite: outcome.subject,
    name: 'Sweep',
    seconds: sweep?.seconds,
    problem: kind && { kind, message: summary },
    markdown: await outcome.markdown(),
    parts: sweep && sweepCases(sweep),
  }));
  if (kind && (verdict || flags.wait)) terminal.exitCode = EXIT.didNotPass;
}

export function addSweep(program: Command, terminal: Terminal): void {
  addCiFlags(program.command('sweep [entity]'))
    .description('try every fault on every call, on marked requests only')
    .option('--file <file>', 'run the proxies here, and use no portal')
    .addOption(portalOption())
    .addOption(outputOption('text', 'json', 'markdown'))
    .option('--wait', 'follow it to its end, and exit with 1 on a new weakness')
    .option('--environment <name>', 'where to run it')
    .option(
      '--revision <text>',
      'what is deployed, such as a commit: its weaknesses stay new when it is swept again',
    )
    .option('--reason <text>', 'kept in the report')
    .option(
      '--idempotency-key <key>',
      'a later run with this key gives the same sweep, and starts no other',
    )
    .option(
      '--lose-write-replies',
      'let writes take effect and lose their reply',
    )
    .option('--route <name>', 'replay one case on this route')
    .option(
      '--fault <fault>',
      'a fault of that case, such as "front -> stock: hang"',
      faultFlag,
    )
    .action((entity: string | undefined, flags: SweepFlags) =>
      runSweep(entity, flags, terminal),
    );
}

import { resolve } from 'node:path';
import { InputError } from '@backstage/errors';
import { EXIT, Terminal } from '../Terminal';
import { findRelease } from './app/findRelease';
import { planApp } from './app/planApp';
import { appConfig, readApp } from './app/readApp';
import { chooseCluster, ClusterFlags } from './cluster/chooseCluster';
import { planCluster } from './cluster/planCluster';
import { Changes } from './files/Changes';
import { Questions } from './Questions';
import { Step } from './Step';

export interface InitFlags extends ClusterFlags {
  dryRun?: boolean;
  administrator?: string;
  packages?: string;
}

/** Shows each step, and gives those that the person wants. A later step builds on an earlier one. */
async function agreedSteps(
  steps: Step[],
  flags: InitFlags,
  terminal: Terminal,
): Promise<Step[]> {
  const questions = new Questions(terminal);
  const asks = questions.canAsk && !flags.yes && !flags.dryRun;
  for (const [index, { title, changes, actions }] of steps.entries()) {
    terminal.result(
      `\n== Changes to ${title} ==\n\n${changes.describe()}\n${actions}`,
    );
    if (asks && !(await questions.confirm(`Make these changes to ${title}?`)))
      return steps.slice(0, index);
  }
  if (flags.dryRun) return [];
  if (asks || flags.yes || steps.length === 0) return steps;
  throw new InputError(
    'There is no terminal to ask in, so nothing was changed. Add --yes to make these changes.',
  );
}

function nextWords(changes: Changes, firstService?: string): string {
  const config = appConfig(changes);
  const url = config.get('app', 'baseUrl') ?? '';
  if (firstService)
    return `Run "yarn start", open ${url}/catalog/default/component/${firstService}/chaos, and press "Preview and run".`;
  return `Run "yarn start", and open ${url}/chaos.${
    config.get('chaos', 'environments')
      ? ''
      : ' To run drills, add a test cluster with "faultline init --context NAME".'
  }`;
}

/** Installs or upgrades Faultline in a Backstage app. Every question comes before the first change. */
export async function init(
  folder: string,
  flags: InitFlags,
  terminal: Terminal,
): Promise<void> {
  const inApp = new Changes(resolve(folder));
  const setting = {
    app: readApp(inApp),
    release: findRelease(flags.packages),
    terminal,
  };
  const appStep = planApp(inApp, setting, flags.administrator);
  const isSetUp = Boolean(appConfig(inApp).get('chaos', 'environments'));
  const cluster = await chooseCluster(flags, terminal, isSetUp);
  const clusterStep =
    cluster &&
    (await planCluster(
      new Changes(inApp.root, inApp),
      setting,
      cluster,
      flags,
    ));
  const steps: Step[] = clusterStep ? [appStep, clusterStep] : [appStep];
  const pending = steps.filter(
    ({ changes, actions }) => changes.paths.length > 0 || actions,
  );

  const agreed = await agreedSteps(pending, flags, terminal);
  const interrupted = new AbortController();
  terminal.streams.onInterrupt(() => interrupted.abort());
  for (const step of agreed) {
    await step.apply(interrupted.signal);
    terminal.progress(`Changed ${step.title}.`);
  }

  const refused = flags.dryRun ? [] : pending.slice(agreed.length);
  const kept = steps.filter(step => !refused.includes(step));
  const left = kept.flatMap(({ changes }) => changes.leftToDo);
  if (left.length > 0)
    terminal.result(['\nLeft for you to do:', ...left].join('\n- '));
  if (flags.dryRun)
    terminal.progress('This was a dry run, so nothing was changed.');
  else if (refused.length > 0) {
    terminal.progress(
      `Left ${refused.map(({ title }) => title).join(' and ')} unchanged.`,
    );
    terminal.exitCode = EXIT.didNotPass;
  } else {
    const state = pending.length > 0 ? 'installed' : 'up to date';
    terminal.result(
      `\nFaultline is ${state}. ${nextWords(
        steps.at(-1)!.changes,
        clusterStep?.firstService,
      )}`,
    );
  }
}

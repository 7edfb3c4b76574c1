import { repoPath, waitFor } from '@faultline/test-support';
import { parseAllDocuments } from 'yaml';
import { runProgram } from '../lab/programs';
import {
  applyManifests,
  deleteScratchNamespace,
  kubectl,
} from '../support/lab';
import { KERNEL } from './KERNEL';
import { sideBySide } from './sideBySide';
import { Victims } from './Victims';

jest.setTimeout(300_000);

const PATIENCE = { timeoutMs: 40_000, intervalMs: 500 };

/** The first places of the example are a kill of frontend, and product-catalog cut off from currency. */
async function manifestsFor(engine: string, namespace: string) {
  const text = await runProgram(process.execPath, [
    repoPath('packages/cli/bin/faultline'),
    'rank',
    `--catalog=${repoPath('examples/catalog')}`,
    `--traces=${repoPath('examples/traces/shop.json')}`,
    `--incidents=${repoPath('examples/incidents.csv')}`,
    `--output=${engine}`,
    `--namespace=${namespace}`,
  ]);
  const all = parseAllDocuments(text).map(document => document.toJS());
  return (name: string) => all.filter(({ metadata }) => metadata.name === name);
}

async function applyTo(engine: string, victims: Victims) {
  const { namespace } = victims;
  const [named, frontend, catalog, currency] = await Promise.all([
    manifestsFor(engine, namespace),
    victims.add('frontend'),
    victims.add('product-catalog'),
    victims.add('currency'),
  ]);
  const question = `connects/${await victims.addressOf(currency)}`;
  const connects = async () => (await victims.ask(catalog, question)).answer;
  await waitFor('a connection', connects, PATIENCE);

  const cuts = engine === 'chaos-mesh' || KERNEL.hasNetem;
  await applyManifests([
    ...named('frontend-pod-kill'),
    ...(cuts ? named('product-catalog-partition') : []),
  ]);
  await waitFor(
    'the kill',
    async () => !(await victims.podOf(frontend)),
    PATIENCE,
  );
  await waitFor('the cut', async () => (await connects()) === !cuts, PATIENCE);
  const kinds = 'podchaos,networkchaos,chaosengines';
  await kubectl('delete', kinds, '--all', '-n', namespace, '--timeout=60s');
  await waitFor('the end of the cut', connects, PATIENCE);
}

describe("the command line's manifests do what they say", () => {
  const tests = ['chaos-mesh', 'litmus'].map(engine => [
    `with the real ${engine}`,
    async () => {
      const victims = await Victims.create();
      await applyTo(engine, victims).finally(() =>
        deleteScratchNamespace(victims.namespace),
      );
    },
  ]);
  sideBySide(Object.fromEntries(tests));
});

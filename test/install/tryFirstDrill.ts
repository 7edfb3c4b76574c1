import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { freePort, waitFor } from '@faultline/test-support';
import { deployHotrod } from '../lab/deployHotrod';
import { LAB_FILES } from '../lab/labSettings';
import { kubectl } from '../lab/programs';
import { readLabStatus } from '../lab/readLabStatus';
import { createApp } from './createApp';
import { commandsUnder } from './follow';
import { Shell } from './Shell';
import { step } from './step';
import { inChromium, runOffered } from './visits';

const AS_ADMINISTRATOR = { KUBECONFIG: LAB_FILES.adminKubeconfig };
const HEADINGS = ['Get the command', 'Set up the app', 'Run a first drill'];

/** HotROD as somebody else would have it, with no label, role or entity of ours. */
async function deployStranger(namespace: string): Promise<void> {
  await kubectl('create', 'namespace', namespace);
  await deployHotrod(namespace, 'nobody');
  await kubectl(
    ...['label', '--namespace', namespace, 'deployments', '--all'],
    ...['faultline/owner-', 'backstage.io/kubernetes-id-'],
  );
}

async function setUp(shell: Shell, app: string, namespace: string) {
  const seen = { answers: 0, installFrom: 0, installTo: 0, page: '' };
  await shell.converse(
    commandsUnder('Set up the app'),
    app,
    AS_ADMINISTRATOR,
    raw => {
      const printed = stripVTControlCharacters(raw);
      if (printed.includes('Installing the packages'))
        seen.installFrom ||= Date.now();
      if (printed.includes('Changed the app.')) seen.installTo ||= Date.now();
      seen.page = /open http:\/\/[^/]+(\S+),/.exec(printed)?.[1] ?? '';
      const question = printed.split('\n').at(-1)!;
      const isYesOrNo = question.endsWith('[y/N] ');
      if (!isYesOrNo && !/^Which namespaces.*\. $/.test(question))
        return undefined;
      seen.answers++;
      return isYesOrNo ? 'y' : namespace;
    },
  );
  assert(seen.page, 'It named no page to open.');
  return seen;
}

/** Only the ports differ from what a person would have. */
async function drill(shell: Shell, app: string, page: string): Promise<void> {
  const [pages, port] = [await freePort(), await freePort()];
  const [url, backendUrl] = [pages, port].map(
    each => `http://localhost:${each}`,
  );
  const portal = shell.start(commandsUnder('Run a first drill'), app, {
    BROWSER: 'none',
    APP_CONFIG_app_baseUrl: url,
    APP_CONFIG_backend_cors_origin: url,
    APP_CONFIG_backend_baseUrl: backendUrl,
    APP_CONFIG_backend_listen_port: String(port),
  });
  const exited = once(portal, 'exit');
  const answers = async (address: string) => (await fetch(address)).ok;
  try {
    await step('Wait for "yarn start"', async () => {
      await waitFor(
        'the portal',
        async () =>
          portal.exitCode !== null ||
          ((await answers(`${backendUrl}/.backstage/health/v1/readiness`)) &&
            answers(url)),
        { timeoutMs: 600_000, intervalMs: 1000 },
      );
      if (portal.exitCode !== null) throw shell.failure('It ended.');
    });
    await step('Run the drill that it offers', () =>
      inChromium(
        url,
        app,
        async (visitor, shoot) => {
          await visitor.open(page);
          await visitor.button('Preview and run').waitFor();
          await shoot('service');
          return runOffered(visitor, shoot);
        },
        backendUrl,
      ),
    );
  } finally {
    if (portal.exitCode === null) process.kill(-portal.pid!);
    await exited;
  }
}

/** Times the way from a new app to a conclusive drill, and counts the lines that a person types. */
export async function tryFirstDrill(shell: Shell, work: string): Promise<void> {
  if (!readLabStatus())
    throw new Error('The part "first" needs the lab: npm run lab:up -- --bare');
  const app = join(work, 'first');
  const namespace = `rides-${randomBytes(3).toString('hex')}`;
  try {
    await step('Deploy HotROD', () => deployStranger(namespace));
    await createApp('new', shell, app);
    const began = Date.now();
    let seen!: Awaited<ReturnType<typeof setUp>>;
    await step('Follow "Set up the app"', async () => {
      seen = await setUp(shell, app, namespace);
    });
    await drill(shell, app, seen.page);
    const install = Math.round((seen.installTo - seen.installFrom) / 1000);
    const rest = Math.round((Date.now() - began) / 1000) - install;
    const commands = HEADINGS.map(commandsUnder).join('').trim().split('\n');
    console.log(
      `From a new app to a verdict: ${rest} s, beside ${install} s of package install. Typed: ${commands.length} commands and ${seen.answers} answers.`,
    );
    await step('Check that git sees no token', () =>
      shell.run(
        'test -s .faultline/lab.token; ! git grep -qF --untracked -f .faultline/lab.token',
        app,
      ),
    );
  } finally {
    const uninstall = `helm uninstall --ignore-not-found -n faultline faultline-${namespace}`;
    await shell.run(uninstall, work, AS_ADMINISTRATOR);
    await kubectl(
      'delete',
      'namespace',
      namespace,
      '--wait=false',
      '--ignore-not-found',
    );
  }
}

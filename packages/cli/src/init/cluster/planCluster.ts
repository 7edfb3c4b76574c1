import { chmodSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { InputError } from '@backstage/errors';
import { counted, listed } from '@faultline/core';
import { looksLikeProduction } from '@faultline/plugin-chaos-common';
import { addStateFolder, STATE } from '../app/addSettings';
import { Setting } from '../app/planApp';
import { appConfig, seenFrom } from '../app/readApp';
import { Changes } from '../files/Changes';
import { Step } from '../Step';
import { addConstraints } from './addConstraints';
import { addEntities } from './addEntities';
import { ChartRelease } from './ChartRelease';
import { ChosenCluster, ClusterFlags } from './chooseCluster';
import { proposeSignals } from './proposeSignals';

/** A key that Backstage's configuration takes. A cloud's context ends with its cluster's name. */
function environmentName(context: string, given?: string): string {
  const words =
    (given ?? context.split('/').at(-1)!).toLowerCase().match(/[a-z0-9]+/g) ??
    [];
  const name = words
    .join('-')
    .replace(/^(?![a-z])/, 'test-')
    .replace(/-$/, '');
  if (looksLikeProduction(name))
    throw new InputError(
      `The environment ${name} looks like production, where drills never run.`,
    );
  return name;
}

export async function planCluster(
  changes: Changes,
  setting: Setting,
  cluster: ChosenCluster,
  flags: ClusterFlags,
): Promise<Step & { firstService?: string }> {
  const { app, terminal } = setting;
  const { survey, namespaces } = cluster;
  const environment = environmentName(survey.context, flags.environment);
  const [kubeconfig, token, ca] = ['kubeconfig', 'token', 'crt'].map(
    end => `${STATE}/${environment}.${end}`,
  );
  const inConfig = (path: string): string => seenFrom(app.backend, path);
  const config = appConfig(changes);
  const key = (...path: string[]) => [
    'chaos',
    'environments',
    environment,
    ...path,
  ];
  const credentials = survey.kubeconfigWith(posix.basename(token));
  const isOthers =
    config.get(...key()) &&
    (config.get(...key('cluster', 'kubeconfig')) !== inConfig(kubeconfig) ||
      config.get(...key('cluster', 'context')) !== survey.context);
  const earlier = changes.read(kubeconfig) ?? credentials;
  if (isOthers || !earlier.includes(`server: ${survey.server}\n`))
    throw new InputError(
      `The environment ${environment} is set up for another cluster or context, or by hand. Name a new one with --environment.`,
    );

  terminal.progress(`Reading ${listed(namespaces)} in ${survey.context}.`);
  const found = await survey.namespaces(namespaces);
  const chart = new ChartRelease(
    setting,
    cluster,
    found,
    await survey.bindings([config.get(...key('namespaces')) ?? []].flat()),
  );
  const prometheus = config.get(...key('signals'))
    ? undefined
    : await survey.prometheus(namespaces);
  const { members, owners } = await addEntities(
    changes,
    app,
    survey,
    found,
    flags.owner,
  );
  terminal.progress(
    `Found ${counted(members.length, 'workload')}: ${
      members.filter(each => each.metricsPath).length
    } with a metrics page, and ${
      members.filter(each => each.routes[0]).length
    } with a route for load.`,
  );

  addStateFolder(changes);
  config.ensure(key('type'), 'kubernetes');
  config.ensure(key('cluster'), {
    kubeconfig: inConfig(kubeconfig),
    context: survey.context,
  });
  config.include(key('namespaces'), namespaces);
  if (!config.get(...key('toolboxImage')))
    config.ensure(key('load'), { portForward: true });
  const connection = prometheus && {
    url: survey.server + prometheus.path,
    tokenFile: inConfig(token),
    caFile: survey.ca && inConfig(ca),
  };
  config.ensure(key('signals'), proposeSignals(members, connection));
  addConstraints(changes, app, { environment, namespaces }, members);

  const manifests = await chart.plan(
    owners,
    prometheus && {
      namespace: prometheus.namespace,
      service: prometheus.service,
    },
  );
  // A release that was removed and installed again has another token.
  const isSignedIn =
    !manifests &&
    changes.read(kubeconfig) === credentials &&
    changes.read(token) === (await survey.token(...chart.tokenSecret));

  async function signIn(signal: AbortSignal): Promise<void> {
    if (manifests) await chart.install(signal);
    const files = {
      [token]: await survey.token(...chart.tokenSecret),
      [kubeconfig]: credentials,
      ...(survey.ca && { [ca]: survey.ca }),
    };
    chmodSync(join(changes.root, STATE), 0o700);
    for (const [path, text] of Object.entries(files))
      writeFileSync(join(changes.root, path), text, { mode: 0o600 });
  }
  const actions = [
    manifests,
    prometheus &&
      `Queries are POST requests, so the account may also call any admin API that ${prometheus.namespace}/${prometheus.service} has switched on.`,
    `The backend gets the token of this release's account, and not your credentials. It goes to ${token}, which git ignores, with the cluster's address and certificate beside it.`,
  ];
  return {
    title: `the cluster ${survey.context}`,
    changes,
    actions: isSignedIn ? '' : actions.filter(Boolean).join('\n'),
    apply: signal =>
      changes.apply(async () => (isSignedIn ? undefined : signIn(signal))),
    firstService: (
      members.find(each => each.routes[0] && each.metricsPath) ??
      members.find(each => each.routes[0])
    )?.id,
  };
}

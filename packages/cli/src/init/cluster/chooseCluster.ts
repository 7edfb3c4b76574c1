import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { InputError } from '@backstage/errors';
import { decodeText } from '@faultline/connectors';
import { listed } from '@faultline/core';
import { ClusterSurvey } from '@faultline/plugin-chaos-backend-module-kubernetes/survey';
import { looksLikeProduction } from '@faultline/plugin-chaos-common';
import { parseDocument } from 'yaml';
import { Terminal } from '../../Terminal';
import { Questions } from '../Questions';

export interface ClusterFlags {
  kubeconfig?: string;
  context?: string;
  namespace?: string[];
  environment?: string;
  owner?: string;
  yes?: boolean;
}

export interface ChosenCluster {
  kubeconfig: string;
  survey: ClusterSurvey;
  namespaces: string[];
}

function readContexts(file: string): {
  file: string;
  current?: string;
  names: string[];
} {
  const document = parseDocument(decodeText(readFileSync(file)));
  const config = document.errors.length === 0 ? document.toJS() : {};
  return {
    file,
    current: config?.['current-context'] || undefined,
    names: [config?.contexts ?? []].flat().map(each => each?.name),
  };
}

function kubeconfigsOf(
  { kubeconfig }: ClusterFlags,
  { streams: { env } }: Terminal,
): string[] {
  if (kubeconfig && !existsSync(kubeconfig))
    throw new InputError(`There is no kubeconfig at ${kubeconfig}.`);
  if (kubeconfig) return [resolve(kubeconfig)];
  const usual = env.HOME ? [join(env.HOME, '.kube/config')] : [];
  return (env.KUBECONFIG ? env.KUBECONFIG.split(delimiter) : usual)
    .filter(file => existsSync(file))
    .map(file => resolve(file));
}

const namesIn = (texts: string[]): string[] => [
  ...new Set(texts.flatMap(text => text.toLowerCase().match(/[^\s,]+/g) ?? [])),
];

async function chooseNamespaces(
  survey: ClusterSurvey,
  flags: ClusterFlags,
  questions: Questions,
): Promise<string[]> {
  let names = namesIn(flags.namespace ?? []);
  if (names.length > 0) return names;
  const all = await survey.namespaceNames();
  const choice = all.length > 0 ? ` It has ${listed(all, 30)}.` : '';
  if (!flags.yes)
    names = namesIn([
      await questions.ask(
        `Which namespaces of ${survey.context} may be drilled?${choice}`,
      ),
    ]);
  if (names.length > 0) return names;
  throw new InputError(
    `Name the namespaces that may be drilled, with --namespace.${choice}`,
  );
}

/** The cluster that the flags name, or the current one if the person says so. `--yes` is not that consent. */
export async function chooseCluster(
  flags: ClusterFlags,
  terminal: Terminal,
  isSetUp: boolean,
): Promise<ChosenCluster | undefined> {
  const questions = new Questions(terminal);
  const isNamed = Boolean(flags.kubeconfig ?? flags.context);
  const isWanted = isNamed || Boolean(flags.namespace);
  const mayAsk = questions.canAsk && !flags.yes && (isWanted || !isSetUp);
  const files =
    isNamed || mayAsk ? kubeconfigsOf(flags, terminal).map(readContexts) : [];
  const context =
    flags.context ?? files.find(({ current }) => current)?.current;
  const kubeconfig = (
    files.find(({ names }) => names.includes(context!)) ?? files[0]
  )?.file;
  if (!context || !kubeconfig) {
    if (!isWanted) return undefined;
    const names = files.flatMap(each => each.names);
    throw new InputError(
      `Name the cluster with --kubeconfig and --context.${
        names.length > 0 ? ` The contexts are ${listed(names, 30)}.` : ''
      }`,
    );
  }
  if (!isWanted && looksLikeProduction(context)) {
    terminal.progress(
      `The current context, ${context}, looks like production and is left alone.`,
    );
    return undefined;
  }
  const question = `Look at the cluster "${context}" in ${kubeconfig}, to set it up for drills?`;
  if (!isNamed && !(await questions.confirm(question))) return undefined;
  const survey = await ClusterSurvey.open(kubeconfig, context);
  return {
    kubeconfig,
    survey,
    namespaces: await chooseNamespaces(survey, flags, questions),
  };
}

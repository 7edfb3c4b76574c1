import { isDeepStrictEqual } from 'node:util';
import { InputError } from '@backstage/errors';
import { FoundNamespace } from '@faultline/plugin-chaos-backend-module-kubernetes/survey';
import { createTwoFilesPatch } from 'diff';
import { Setting } from '../app/planApp';
import { runProgram } from '../runProgram';
import { ChosenCluster } from './chooseCluster';

const withoutNoise = (manifest: string): string =>
  manifest.replace(/^(# Source: .*)?\n/gm, '');

/** Faultline's Helm chart in one cluster. A namespace belongs to one release, whose values are only ever added to. */
export class ChartRelease {
  readonly name: string;
  readonly namespace: string;
  #values: any = {};

  constructor(
    private readonly setting: Setting,
    private readonly cluster: ChosenCluster,
    found: FoundNamespace[],
    /** The environment's namespaces so far. It has one token, so the new ones must join their release. */
    earlier: Pick<FoundNamespace, 'name' | 'binding'>[],
  ) {
    const bound = [...earlier, ...found].filter(({ binding }) => binding);
    const release = bound[0]?.binding!.release;
    const other = bound.find(
      ({ binding }) =>
        !release || !isDeepStrictEqual(binding!.release, release),
    );
    if (other)
      throw new InputError(
        `The namespace ${other.name} has Faultline's role already, from ${
          other.binding!.release ? 'another Helm release' : 'kubectl'
        }. Set it up by hand, or first run "kubectl delete role,rolebinding faultline -n ${
          other.name
        }".`,
      );
    this.name =
      release?.name ??
      `faultline-${found[0].name}`.slice(0, 53).replace(/-+$/, '');
    this.namespace = release?.namespace ?? 'faultline';
  }

  get tokenSecret(): [namespace: string, name: string] {
    const { name, namespace } = this.#values.serviceAccount;
    return [namespace || this.namespace, `${name || this.name}-token`];
  }

  /** What `install` will change in the cluster, as a diff. */
  async plan(
    owners: Map<string, string | undefined>,
    prometheus?: object,
  ): Promise<string> {
    const deployed = await this.#helm(['get', 'manifest', this.name]).catch(
      error => {
        if (!/release: not found/.test(error.message)) throw error;
        return undefined;
      },
    );
    const old =
      deployed === undefined
        ? undefined
        : JSON.parse(
            await this.#helm(['get', 'values', this.name, '--output=json']),
          );
    if (old?.serviceAccount?.create === false)
      throw new InputError(
        `The Helm release ${this.name} grants its rights to an account of yours, whose token may open more than drills. Set the environment up by hand, as docs/kubernetes.md shows.`,
      );
    const added = [...owners].map(([name, owner]) => [
      name,
      { ...old?.namespaces?.[name], ...(owner && { owner }) },
    ]);
    this.#values = {
      prometheus,
      ...old,
      namespaces: { ...old?.namespaces, ...Object.fromEntries(added) },
      serviceAccount: { ...old?.serviceAccount, token: true },
    };
    const [before, after] = [
      deployed ?? '',
      await this.#withChart('template'),
    ].map(withoutNoise);
    if (before === after) return '';
    const where = `the Helm release ${this.namespace}/${this.name} in ${this.cluster.survey.context}`;
    const diff = createTwoFilesPatch(
      deployed ? where : '/dev/null',
      where,
      before,
      after,
    ).replace(/^(Index: .*\n)?=+\n/, '');
    return deployed
      ? diff
      : `${diff}\nHelm creates the namespace ${this.namespace} for the release, unless it exists.`;
  }

  async install(signal: AbortSignal): Promise<void> {
    await this.#withChart(
      'upgrade',
      ['--install', '--create-namespace'],
      signal,
    );
  }

  #withChart(
    verb: string,
    flags: string[] = [],
    signal?: AbortSignal,
  ): Promise<string> {
    const args = [
      verb,
      this.name,
      this.setting.release.chart,
      '--values=-',
      ...flags,
    ];
    return this.#helm(args, JSON.stringify(this.#values), signal);
  }

  #helm(args: string[], input?: string, signal?: AbortSignal): Promise<string> {
    const { kubeconfig, survey } = this.cluster;
    const { terminal, release } = this.setting;
    const where = [
      `--kubeconfig=${kubeconfig}`,
      `--kube-context=${survey.context}`,
      `--namespace=${this.namespace}`,
    ];
    // These would override the kubeconfig, and could name a server that nobody confirmed.
    const env = Object.entries(terminal.streams.env).filter(
      ([name]) => !name.startsWith('HELM_KUBE'),
    );
    return runProgram(terminal, ['helm', ...args, ...where], {
      cwd: release.folder,
      env: Object.fromEntries(env),
      input,
      signal,
    });
  }
}

import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@backstage/errors';
import { LABELS, looksLikeProduction } from '@faultline/plugin-chaos-common';
import type {
  Cluster as ClusterEntry,
  V1Namespace,
  V1Secret,
} from '@kubernetes/client-node';
import { stringify } from 'yaml';
import {
  Cluster,
  ClusterError,
  hasStatus,
  kubeconfigSource,
  resourcePath,
} from '../cluster';
import { checkClusterNames } from '../environment/checks';
import { findWorkload, Sought } from '../environment/findWorkload';
import { ownerNamedBy } from '../environment/KubernetesWorkload';
import { MAX_AGE, NamespaceReader } from '../environment/NamespaceReader';
import { findPrometheus, FoundPrometheus } from './findPrometheus';
import { FoundWorkload, surveyWorkload } from './surveyWorkload';

const AT_ONCE = 10;
const TOKEN_WAIT_MS = 30_000;
/** Each call has the cluster's own time limit. */
const signal = new AbortController().signal;

export interface FoundNamespace {
  name: string;
  owner?: string;
  /** Set where Faultline's role is bound already. `release` is absent if Helm did not do that. */
  binding?: { release?: { name: string; namespace: string } };
  workloads: FoundWorkload[];
}

async function bindingIn(
  reader: NamespaceReader,
  namespace: string,
): Promise<FoundNamespace['binding']> {
  const binding = await reader.binding({
    namespace,
    maxAgeMs: MAX_AGE.settled,
    signal,
  });
  const helm = (field: string) =>
    binding?.metadata?.annotations?.[`meta.helm.sh/release-${field}`];
  const release = helm('name')
    ? { name: helm('name')!, namespace: helm('namespace')! }
    : undefined;
  return binding && { release };
}

/** Looks at a cluster with a person's credentials, to propose an environment. It only reads. */
export class ClusterSurvey {
  /** Refuses a name that looks like production, before anything is contacted. */
  static async open(file: string, context: string): Promise<ClusterSurvey> {
    const source = kubeconfigSource(file, context);
    const cluster = await Cluster.from(source);
    const { passed, message } = await checkClusterNames(cluster, signal);
    if (!passed)
      throw new InputError(`${message} Name a test cluster with --context.`);
    const entry = (await source()).getCurrentCluster()!;
    const ca = entry.caFile
      ? await readFile(entry.caFile, 'utf8')
      : entry.caData && Buffer.from(entry.caData, 'base64').toString();
    return new ClusterSurvey(cluster, context, entry, ca || undefined);
  }

  #reader?: NamespaceReader;

  private constructor(
    private readonly cluster: Cluster,
    readonly context: string,
    private readonly entry: ClusterEntry,
    readonly ca?: string,
  ) {}

  get server(): string {
    return this.entry.server.replace(/\/+$/, '');
  }

  /** Those that could hold an application under test. None, for a person who may not list them. */
  async namespaceNames(): Promise<string[]> {
    const all = await this.cluster
      .list<V1Namespace>('/api/v1/namespaces', {}, signal)
      .catch(error => (hasStatus(error, 403) ? [] : Promise.reject(error)));
    return all
      .map(({ metadata }) => metadata!.name!)
      .filter(name => !/^(kube-|faultline$)/.test(name))
      .filter(name => !looksLikeProduction(name));
  }

  async namespaces(names: string[]): Promise<FoundNamespace[]> {
    const refused = names.find(looksLikeProduction);
    if (refused)
      throw new InputError(
        `The namespace ${refused} looks like production, where drills never run. Name a test namespace.`,
      );
    const system = names.find(name => name.startsWith('kube-'));
    if (system)
      throw new InputError(
        `The namespace ${system} is the cluster's own. Name one of an application.`,
      );
    this.#reader = new NamespaceReader(this.cluster, names);
    return Promise.all(names.map(name => this.#survey(name)));
  }

  /** Who has bound Faultline's role in these namespaces. It reads nothing else of them. */
  bindings(
    names: string[],
  ): Promise<Pick<FoundNamespace, 'name' | 'binding'>[]> {
    const reader = new NamespaceReader(this.cluster, names);
    return Promise.all(
      names.map(async name => ({
        name,
        binding: await bindingIn(reader, name),
      })),
    );
  }

  /** The workload that the backend will take for an entity, among those of the last `namespaces`. */
  async workloadOf(
    service: Sought,
  ): Promise<{ namespace: string; name: string } | undefined> {
    // The entity's own page will say what is wrong with its annotations.
    const workload = await findWorkload(this.#reader!, service, signal).catch(
      error =>
        error instanceof ClusterError ? Promise.reject(error) : undefined,
    );
    const { namespace, name } = workload?.metadata ?? {};
    return namespace && name ? { namespace, name } : undefined;
  }

  /** None where the backend's client of Prometheus could not reach the API server as kubectl does. */
  async prometheus(names: string[]): Promise<FoundPrometheus | undefined> {
    const { proxyUrl, tlsServerName, skipTLSVerify, server } = this.entry;
    if (proxyUrl || tlsServerName) return undefined;
    if (skipTLSVerify && server.startsWith('https:')) return undefined;
    return findPrometheus(this.cluster, names);
  }

  /** A service account's token, from a Secret that the cluster fills a moment after it is made. */
  async token(namespace: string, name: string): Promise<string> {
    const path = resourcePath('v1', namespace, 'secrets', name);
    const deadline = Date.now() + TOKEN_WAIT_MS;
    while (Date.now() < deadline) {
      const { data } = await this.cluster.request<V1Secret>({ path }, signal);
      if (data?.token) return Buffer.from(data.token, 'base64').toString();
      await sleep(200);
    }
    throw new Error(
      `The cluster put no token into the Secret ${namespace}/${name}. Check that it issues long-lived tokens.`,
    );
  }

  /** For the same cluster under the same names, with nothing of the person's credentials. */
  kubeconfigWith(tokenFile: string): string {
    const { name, skipTLSVerify, tlsServerName, proxyUrl } = this.entry;
    const cluster = {
      server: this.server,
      'certificate-authority-data':
        this.ca && Buffer.from(this.ca).toString('base64'),
      'insecure-skip-tls-verify': skipTLSVerify || undefined,
      'tls-server-name': tlsServerName,
      'proxy-url': proxyUrl,
    };
    const context = { cluster: name, user: 'faultline' };
    return stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name, cluster }],
      users: [{ name: 'faultline', user: { tokenFile } }],
      contexts: [{ name: this.context, context }],
    });
  }

  async #survey(name: string): Promise<FoundNamespace> {
    const reader = this.#reader!;
    const read = { namespace: name, maxAgeMs: MAX_AGE.settled, signal };
    const namespace = await reader.namespace(read).catch(error => {
      throw hasStatus(error, 404)
        ? new InputError(`${this.context} has no namespace ${name}.`)
        : error;
    });
    const drills = namespace.metadata?.labels?.[LABELS.drills];
    if (drills && drills !== 'enabled')
      throw new InputError(
        `The namespace ${name} refuses drills, by its label ${LABELS.drills}=${drills}.`,
      );
    const [binding, all, pods, services, ingresses] = await Promise.all([
      bindingIn(reader, name),
      reader.workloads(read),
      reader.pods(read),
      reader.services(read),
      reader.ingresses(read),
    ]);
    const workloads: FoundWorkload[] = [];
    for (let at = 0; at < all.length; at += AT_ONCE) {
      const some = all
        .slice(at, at + AT_ONCE)
        .map(each =>
          surveyWorkload(this.cluster, each, { pods, services, ingresses }),
        );
      workloads.push(...(await Promise.all(some)));
    }
    return {
      name,
      owner: ownerNamedBy(namespace) || undefined,
      binding,
      workloads,
    };
  }
}

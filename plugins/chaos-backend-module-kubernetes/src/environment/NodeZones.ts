import type { V1Node, V1Pod } from '@kubernetes/client-node';
import { Cluster } from '../cluster';
import { untilAborted } from '../cluster/untilAborted';
import { MAX_AGE, NamespaceReader } from './NamespaceReader';

const ZONE = 'topology.kubernetes.io/zone';
const KEEP_MS = { known: 600_000, unknown: 15_000 };
const LOOK_UP_TIMEOUT_MS = 5000;

/** The zones of nodes. Endpoints tell them within a namespace, so few clusters need the right to read nodes. */
export class NodeZones {
  readonly #recent = new Map<
    string,
    { until: number; zone: Promise<string | undefined> }
  >();

  constructor(
    private readonly cluster: Cluster,
    private readonly reader: NamespaceReader,
  ) {}

  /** By node, for the nodes of these pods. */
  async of(
    pods: V1Pod[],
    signal: AbortSignal,
  ): Promise<Map<string, string | undefined>> {
    const onePerNode = new Map(pods.map(pod => [pod.spec?.nodeName, pod]));
    const entries = [...onePerNode].flatMap(([node, pod]) =>
      node ? this.#zoneOf(node, pod).then(zone => [node, zone] as const) : [],
    );
    return new Map(await untilAborted(Promise.all(entries), signal));
  }

  #zoneOf(node: string, pod: V1Pod): Promise<string | undefined> {
    const now = performance.now();
    const recent = this.#recent.get(node);
    if (recent && now < recent.until) return recent.zone;
    // Nodes come and go.
    for (const [name, { until }] of this.#recent)
      if (until <= now) this.#recent.delete(name);
    const entry = {
      until: now + KEEP_MS.unknown,
      zone: this.#lookUp(node, pod).catch(() => undefined),
    };
    entry.zone.then(zone => zone && (entry.until = now + KEEP_MS.known));
    this.#recent.set(node, entry);
    return entry.zone;
  }

  async #lookUp(
    node: string,
    { metadata }: V1Pod,
  ): Promise<string | undefined> {
    if (metadata!.labels?.[ZONE]) return metadata!.labels[ZONE];
    const signal = AbortSignal.timeout(LOOK_UP_TIMEOUT_MS);
    const slices = await this.reader.endpointSlices({
      namespace: metadata!.namespace!,
      maxAgeMs: MAX_AGE.settled,
      signal,
    });
    const endpoint = slices
      .flatMap(({ endpoints }) => endpoints ?? [])
      .find(({ nodeName }) => nodeName === node);
    if (endpoint) return endpoint.zone;
    const path = `/api/v1/nodes/${encodeURIComponent(node)}`;
    return (await this.cluster.request<V1Node>({ path }, signal)).metadata!
      .labels?.[ZONE];
  }
}

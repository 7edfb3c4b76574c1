import { Config } from '@backstage/config';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import type { TraceSource } from '@faultline/plugin-chaos-node';
import {
  serviceKey,
  withPlainNames,
} from '../../formats/traces/spans/serviceKey';
import { readChoice } from '../../http/configError';
import { PrometheusClient } from './PrometheusClient';
import { readMatchers } from '../../promql/promql';
import { nothingFound, readLookbackMinutes } from '../../traces/searchOptions';

type Labels = Record<string, string | undefined>;

interface Call {
  /** Absent for a request from outside. */
  caller?: string;
  callee?: string;
  calleeType?: string;
  async?: boolean;
}

interface Preset {
  metric: string;
  labels: string[];
  callOf(labels: Labels): Call;
}

const known = (name?: string): string | undefined =>
  name === 'unknown' ? undefined : name;

/** The `serviceKey` of one end of a call, if it has a name. */
function keyOf(
  name: string | undefined,
  place: { namespace?: string; kubernetesNamespace?: string },
): string | undefined {
  return (
    known(name) &&
    serviceKey({
      name: name!,
      namespace: known(place.namespace),
      kubernetesNamespace: known(place.kubernetesNamespace),
    })
  );
}

const GRAPH_PLACES = ['service_namespace', 'k8s_namespace_name'];

function graphEnd(labels: Labels, end: string): string | undefined {
  const [namespace, kubernetesNamespace] = GRAPH_PLACES.map(
    place => labels[`${end}_${place}`],
  );
  return keyOf(labels[end], { namespace, kubernetesNamespace });
}

const PEER_TYPES: Labels = { database: 'database', virtual_node: 'external' };
const MESH_CLUSTERS = /^(Inbound)?(Passthrough|BlackHole)Cluster/;

const PRESETS = {
  'service-graph': {
    metric: 'traces_service_graph_request_total',
    labels: [
      ...['client', 'server', 'connection_type'],
      ...GRAPH_PLACES.flatMap(place => [`client_${place}`, `server_${place}`]),
    ],
    callOf: labels =>
      // The processor calls the missing client of a root span `user`.
      labels.client === 'user'
        ? { callee: graphEnd(labels, 'server') }
        : {
            caller: graphEnd(labels, 'client'),
            callee: graphEnd(labels, 'server'),
            calleeType: PEER_TYPES[labels.connection_type ?? ''],
            async: labels.connection_type === 'messaging_system',
          },
  },
  istio: {
    metric: 'istio_requests_total',
    labels: [
      'source_workload',
      'destination_workload',
      'destination_service_name',
      'reporter',
      'source_workload_namespace',
      'destination_workload_namespace',
    ],
    callOf: labels => {
      const workload = known(labels.destination_workload);
      const callee = workload ?? known(labels.destination_service_name);
      return {
        caller: keyOf(labels.source_workload, {
          kubernetesNamespace: labels.source_workload_namespace,
        }),
        callee: MESH_CLUSTERS.test(callee ?? '')
          ? undefined
          : keyOf(callee, {
              kubernetesNamespace: labels.destination_workload_namespace,
            }),
        calleeType: workload ? undefined : 'external',
      };
    },
  },
} satisfies Record<string, Preset>;

/** Edges from request counters that name both ends: a service graph's, or Istio's. */
export class PrometheusTraceSource implements TraceSource {
  static fromConfig(config: Config): PrometheusTraceSource {
    const presets = Object.keys(PRESETS) as (keyof typeof PRESETS)[];
    return new PrometheusTraceSource(PrometheusClient.fromConfig(config), {
      preset: PRESETS[readChoice(config, 'preset', presets) ?? 'service-graph'],
      matchers: readMatchers(config),
      lookbackMinutes: readLookbackMinutes(config),
    });
  }

  private constructor(
    private readonly prometheus: PrometheusClient,
    private readonly options: {
      preset: Preset;
      matchers: string[];
      lookbackMinutes: number;
    },
  ) {}

  async read(signal: AbortSignal): Promise<ObservedTopology> {
    const calls = await this.countCalls(signal);
    const services = new Map<string, ObservedTopology['services'][0]>();
    const edges: ObservedTopology['edges'] = [];
    const instrumented = new Set(
      calls.flatMap(call => [call.caller, !call.calleeType && call.callee]),
    );
    for (const { caller, callee, calleeType, async = false, count } of calls) {
      if (!callee || caller === callee) continue;
      for (const name of caller ? [caller, callee] : [callee])
        if (!services.has(name)) services.set(name, { name, rootCalls: 0 });
      const service = services.get(callee)!;
      if (!instrumented.has(callee)) service.type = calleeType;
      if (!caller) service.rootCalls += count;
      else {
        const [from, to] = async ? [callee, caller] : [caller, callee];
        edges.push({ from, to, calls: count, async });
      }
    }
    if (services.size === 0) {
      const { preset, lookbackMinutes } = this.options;
      throw nothingFound(this.prometheus.label, preset.metric, lookbackMinutes);
    }
    return withPlainNames({
      services: [...services.values()],
      edges,
      routes: [],
      warnings: [],
    });
  }

  /** Both ends of a mesh report a request, so a call counts as its busiest reporter saw it. */
  private async countCalls(
    signal: AbortSignal,
  ): Promise<(Call & { count: number })[]> {
    const { preset, matchers, lookbackMinutes } = this.options;
    const series = `${preset.metric}{${matchers.join(',')}}`;
    const samples = await this.prometheus.instant(
      `sum by (${preset.labels.join(', ')}) (increase(${series}[${Math.ceil(
        lookbackMinutes * 60,
      )}s])) > 0`,
      signal,
    );
    const calls = new Map<string, Call & { seen: Map<unknown, number> }>();
    for (const { labels, value } of samples) {
      if (!value) continue;
      const call = preset.callOf(labels);
      const key = JSON.stringify([call.caller, call.callee, call.async]);
      if (!calls.has(key)) calls.set(key, { ...call, seen: new Map() });
      const { seen } = calls.get(key)!;
      seen.set(labels.reporter, (seen.get(labels.reporter) ?? 0) + value);
    }
    return [...calls.values()].map(({ seen, ...call }) => ({
      ...call,
      count: Math.max(1, Math.round(Math.max(...seen.values()))),
    }));
  }
}

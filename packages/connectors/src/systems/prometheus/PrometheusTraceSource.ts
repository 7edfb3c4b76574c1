import { Config } from '@backstage/config';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import type { TraceSource } from '@faultline/plugin-chaos-node';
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

const PEER_TYPES: Labels = { database: 'database', virtual_node: 'external' };
const MESH_CLUSTERS = /^(Inbound)?(Passthrough|BlackHole)Cluster/;

const PRESETS = {
  'service-graph': {
    metric: 'traces_service_graph_request_total',
    labels: ['client', 'server', 'connection_type'],
    callOf: ({ client, server, connection_type: type = '' }) =>
      // The processor calls the missing client of a root span `user`.
      client === 'user'
        ? { callee: known(server) }
        : {
            caller: known(client),
            callee: known(server),
            calleeType: PEER_TYPES[type],
            async: type === 'messaging_system',
          },
  },
  istio: {
    metric: 'istio_requests_total',
    labels: [
      'source_workload',
      'destination_workload',
      'destination_service_name',
      'reporter',
    ],
    callOf: labels => {
      const workload = known(labels.destination_workload);
      const callee = workload ?? known(labels.destination_service_name);
      return {
        caller: known(labels.source_workload),
        callee: MESH_CLUSTERS.test(callee ?? '') ? undefined : callee,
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
    return {
      services: [...services.values()],
      edges,
      routes: [],
      warnings: [],
    };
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

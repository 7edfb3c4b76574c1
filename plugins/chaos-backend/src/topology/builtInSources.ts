import { ConfigReader } from '@backstage/config';
import { JsonObject } from '@backstage/types';
import {
  incidentSourceProviders,
  traceSourceProviders,
} from '@faultline/connectors';
import {
  IncidentSource,
  ProviderOptions,
  SpanSearch,
  TraceSource,
} from '@faultline/plugin-chaos-node';
import { Analysis } from '../platform/Analysis';
import { ProviderRegistry } from '../platform/ProviderRegistry';

/** A source's name and configuration, from which a thread builds its own. */
type Section = [name: string, config: JsonObject];

/** A read is stopped by ending its thread. */
const endless = (): AbortSignal => new AbortController().signal;

function build<Source>(
  providers: { type: string; create(options: ProviderOptions): Source }[],
  [name, config]: Section,
): Source {
  const logger = { ...console, child: () => logger };
  return providers
    .find(({ type }) => type === config.type)!
    .create({ name, config: new ConfigReader(config), logger });
}

export function readTopology(
  section: Section,
): ReturnType<TraceSource['read']> {
  return build(traceSourceProviders, section).read(endless());
}

export function readSpans(
  section: Section,
  search: SpanSearch,
): ReturnType<Required<TraceSource>['spans']> {
  return build(traceSourceProviders, section).spans!(search, endless());
}

export function readIncidents(
  section: Section,
  request: Parameters<IncidentSource['read']>[0],
): ReturnType<IncidentSource['read']> {
  return build(incidentSourceProviders, section).read(request, endless());
}

/** Has the built-in trace and incident sources fetch and parse in the pool. Their configuration is still checked at the start. */
export function moveBuiltInSources(
  { traceSources, incidentSources }: ProviderRegistry,
  { read, search }: Analysis,
): void {
  for (const { type, create } of traceSourceProviders) {
    traceSources.set(type, {
      type,
      create(options) {
        const { spans, searchDelaySeconds } = create(options);
        const section: Section = [options.name, options.config.get()];
        return {
          searchDelaySeconds,
          read: signal => read(readTopology, [section], signal),
          spans:
            spans &&
            ((query, signal) => search(readSpans, [section, query], signal)),
        };
      },
    });
  }
  for (const { type, create } of incidentSourceProviders) {
    incidentSources.set(type, {
      type,
      create(options) {
        const section: Section = [options.name, options.config.get()];
        return {
          forgets: create(options).forgets,
          read: (request, signal) =>
            read(readIncidents, [section, request], signal),
        };
      },
    });
  }
}

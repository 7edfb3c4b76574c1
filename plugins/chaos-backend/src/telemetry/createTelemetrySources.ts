import { ConfigReader } from '@backstage/config';
import { configError, DEFAULT_TYPES } from '@faultline/connectors';
import {
  AlertSource,
  Environment,
  ProviderOptions,
  Silences,
  TraceSource,
} from '@faultline/plugin-chaos-node';
import { pick, ProviderRegistry } from '../platform/ProviderRegistry';

/** What a diagnosis reads beside a drill's own samples. */
export interface TelemetrySources
  extends Pick<AlertSource, 'alerts' | 'proposeRule'> {
  logs?: Environment['logs'];
  spans?: TraceSource['spans'];
  searchDelaySeconds?: TraceSource['searchDelaySeconds'];
}

/** Builds an environment's `logs`, `traces` and `alerts`. It contacts nothing. */
export function createTelemetrySources(
  options: ProviderOptions & { environment: Environment },
  providers: ProviderRegistry,
): { telemetry: TelemetrySources; silences?: Silences } {
  const { name, config, environment } = options;
  const [logs, traces, alerts] = ['logs', 'traces', 'alerts'].map(key =>
    config.getOptionalConfig(key),
  );
  const path = `chaos.environments.${name}`;

  const logSource = logs
    ? pick(
        providers.logSources,
        logs.getOptionalString('type') ?? DEFAULT_TYPES.logs,
        `${path}.logs.type`,
      ).create({ ...options, config: logs })
    : environment;
  const traceSource =
    traces &&
    providers.traceSources
      .get(traces.getString('type'))
      ?.create({ ...options, config: traces });
  if (traces && !traceSource?.spans)
    throw configError(
      traces,
      'type',
      'must be a source that can be searched by time, such as jaeger or tempo',
    );
  const alertSource = pick(
    providers.alertSources,
    alerts?.getString('type') ?? DEFAULT_TYPES.alerts,
    `${path}.alerts.type`,
  ).create({
    ...options,
    config: alerts ?? new ConfigReader({}),
    environmentConfig: config,
  });
  return {
    silences: alertSource.silences,
    telemetry: {
      logs: logSource?.logs?.bind(logSource),
      spans: traceSource?.spans?.bind(traceSource),
      searchDelaySeconds: traceSource?.searchDelaySeconds,
      alerts: alertSource.alerts,
      proposeRule: alertSource.proposeRule?.bind(alertSource),
    },
  };
}

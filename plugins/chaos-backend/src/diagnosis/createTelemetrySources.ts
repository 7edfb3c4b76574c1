import { LoggerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import {
  AlertSource,
  configError,
  LokiLogSource,
  proposeRule,
  readChoice,
} from '@faultline/connectors';
import { ProposedRule } from '@faultline/plugin-chaos-common';
import {
  Environment,
  TraceSource,
  TraceSourceProvider,
} from '@faultline/plugin-chaos-node';

/** What a diagnosis reads beside a drill's own samples. */
export interface TelemetrySources {
  logs?: Environment['logs'];
  spans?: TraceSource['spans'];
  alerts?: Pick<AlertSource, 'held' | 'record'>;
  proposeRule?(harm: Parameters<typeof proposeRule>[1]): ProposedRule;
}

function logsOf(
  config: Config | undefined,
  environment: Environment,
): TelemetrySources['logs'] {
  const type =
    config && (readChoice(config, 'type', ['loki', 'pods', 'none']) ?? 'loki');
  if (type === 'none') return undefined;
  const source =
    type === 'loki' ? LokiLogSource.fromConfig(config!) : environment;
  return source.logs?.bind(source);
}

/** Reads an environment's `logs`, `traces`, `rules`, `signals` and `alertmanager`. It contacts nothing. */
export function createTelemetrySources(
  config: Config,
  environment: Environment,
  traceProviders: ReadonlyMap<string, TraceSourceProvider>,
  logger: LoggerService,
): TelemetrySources {
  const traces = config.getOptionalConfig('traces');
  const traceSource =
    traces &&
    traceProviders
      .get(traces.getString('type'))
      ?.create({ name: environment.name, config: traces, logger });
  if (traces && !traceSource?.spans)
    throw configError(
      traces,
      'type',
      'must be a source that can be searched by time, such as jaeger or tempo',
    );
  const signals = config.getOptionalConfig('signals');
  const metrics =
    signals?.getString('type') === 'prometheus' ? signals : undefined;
  const alertmanager = config.getOptionalConfig('alertmanager');
  // With neither section, alerts may well be raised by something that we cannot see.
  const prometheus =
    config.getOptionalConfig('rules') ?? (alertmanager && metrics);
  return {
    logs: logsOf(config.getOptionalConfig('logs'), environment),
    spans: traceSource?.spans?.bind(traceSource),
    alerts: prometheus && new AlertSource({ prometheus, alertmanager }),
    proposeRule:
      prometheus && (harm => proposeRule(metrics ?? prometheus, harm)),
  };
}

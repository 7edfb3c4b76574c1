import { LoggerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import {
  AlertmanagerAlerts,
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
import { signalSections } from '../signals/signalSections';

/** What a diagnosis reads beside a drill's own samples. */
export interface TelemetrySources {
  logs?: Environment['logs'];
  spans?: TraceSource['spans'];
  searchDelaySeconds?: TraceSource['searchDelaySeconds'];
  alerts?: Pick<AlertmanagerAlerts, 'held' | 'record'>;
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

function prometheusOf(config: Config): Config | undefined {
  return signalSections(config).find(
    section => section.getString('type') === 'prometheus',
  );
}

/** The section of the Prometheus that evaluates an environment's alert rules. */
export function rulesSectionOf(config: Config): Config | undefined {
  // With neither section, alerts may well be raised by something that we cannot see.
  return (
    config.getOptionalConfig('rules') ??
    (config.has('alertmanager') ? prometheusOf(config) : undefined)
  );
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
  const metrics = prometheusOf(config);
  const alertmanager = config.getOptionalConfig('alertmanager');
  const prometheus = rulesSectionOf(config);
  return {
    logs: logsOf(config.getOptionalConfig('logs'), environment),
    spans: traceSource?.spans?.bind(traceSource),
    searchDelaySeconds: traceSource?.searchDelaySeconds,
    alerts: prometheus && new AlertmanagerAlerts({ prometheus, alertmanager }),
    proposeRule:
      prometheus && (harm => proposeRule(metrics ?? prometheus, harm)),
  };
}

import { Config } from '@backstage/config';
import { readChoice } from '../http/configError';
import { escapeRegex, readLabelName, readLabelValues } from '../promql/promql';
import { ServiceLabels } from '../promql/ServiceLabels';
import { PRESETS } from './discovery/dialects';
import { FindOptions } from './discovery/findMetrics';
import { DEFAULT_QUEUE_LAG_METRICS, Matcher } from './discovery/MetricSample';

/** What a `signals` section says of where to look. All of it is optional. */
export interface SearchSettings {
  find: Omit<FindOptions, 'correction'>;
  where: Matcher[];
  queueLagMetrics: string[];
  naming: {
    serviceLabel?: string;
    /** False where series are to be matched by name alone. */
    namespaceLabel?: string | false;
    /** Set where `serviceName` is. */
    spelled?: ServiceLabels;
  };
}

export function readSearchSettings(config: Config): SearchSettings {
  const labels = ServiceLabels.fromConfig(config);
  return {
    find: {
      preset: readChoice(config, 'preset', [...PRESETS]),
      peerLabel: readLabelName(config, 'labels.peer'),
    },
    where: Object.entries(readLabelValues(config)).map(([label, value]) => ({
      label,
      pattern: escapeRegex(value),
    })),
    queueLagMetrics:
      config.getOptionalStringArray('queueLagMetrics') ??
      DEFAULT_QUEUE_LAG_METRICS,
    naming: {
      serviceLabel: readLabelName(config, 'labels.service'),
      namespaceLabel: config.has('labels.namespace')
        ? labels.names.namespace ?? false
        : undefined,
      spelled: config.has('serviceName') ? labels : undefined,
    },
  };
}

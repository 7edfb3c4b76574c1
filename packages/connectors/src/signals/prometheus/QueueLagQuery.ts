import { Config } from '@backstage/config';
import { Deployment, Reading } from '@faultline/plugin-chaos-common';
import { labelIn, ServiceLabels } from '../../prometheus';
import { DEFAULT_QUEUE_LAG_METRICS } from '../traffic/openTelemetryMetrics';
import { QueryTemplate } from './QueryTemplate';
import { Answers, QueryOptions } from './TrafficQueries';

/** The messages that wait for a service, from its own gauges or the user's query. */
export class QueueLagQuery {
  private readonly labels: ServiceLabels;
  private readonly template: QueryTemplate;

  constructor(config: Config, private readonly options: QueryOptions) {
    this.labels = ServiceLabels.fromConfig(config);
    const gauges = labelIn(
      '__name__',
      config.getOptionalStringArray('queueLagMetrics') ??
        DEFAULT_QUEUE_LAG_METRICS,
    );
    this.template = config.has('queries.queueLag')
      ? QueryTemplate.read(config, 'queries.queueLag')
      : new QueryTemplate(
          `max by (${this.labels.kept}) ({${gauges},{{selector}}})`,
        );
  }

  queries(deployments: Deployment[]): Record<string, string> {
    const { matchers, windowSeconds } = this.options;
    const all = [...this.labels.matchers(deployments), ...matchers];
    return { queueLag: this.template.fill(all, windowSeconds) };
  }

  /** Empty for a service that has no queue. */
  measure(answers: Answers, deployment: Deployment): Pick<Reading, 'queueLag'> {
    const [first, second] = answers('queueLag').filter(({ labels }) =>
      this.labels.belongsTo(labels, deployment),
    );
    return first ? { queueLag: second ? null : first.value } : {};
  }
}

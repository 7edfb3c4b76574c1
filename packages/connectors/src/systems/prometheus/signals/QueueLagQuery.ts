import { Config } from '@backstage/config';
import { Deployment, Reading } from '@faultline/plugin-chaos-common';
import { ServiceLabels } from '../../../promql/ServiceLabels';
import { Answers } from './MetricQueries';
import { QueryOptions, QueryTemplate } from './QueryTemplate';

/** The messages that wait for a service, by the user's own query. */
export class QueueLagQuery {
  private readonly labels: ServiceLabels;
  private readonly template: QueryTemplate;

  constructor(config: Config, private readonly options: QueryOptions) {
    this.labels = ServiceLabels.fromConfig(config);
    this.template = QueryTemplate.read(config, 'queries.queueLag');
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

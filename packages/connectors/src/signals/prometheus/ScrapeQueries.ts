import { Config } from '@backstage/config';
import { Deployment } from '@faultline/plugin-chaos-common';
import { labelIn, ServiceLabels } from '../../prometheus';
import { Answers, youngest } from './TrafficQueries';

/** `timestamp(up == 1)` would give the time of evaluation, so the filter comes after it. */
function ageOfSuccess(selector: string): string {
  return `time() - (timestamp(${selector}) and ${selector} == 1)`;
}

/** Whether a service is being measured at all, which its request series cannot tell before its first request. */
export class ScrapeQueries {
  private readonly labels: ServiceLabels;
  private readonly collector?: string;

  constructor(config: Config, private readonly matchers: string[]) {
    this.labels = ServiceLabels.fromConfig(config);
    this.collector = config.getOptionalString('queries.collectorUp');
  }

  queries(deployments: Deployment[]): Record<string, string> {
    const byService = [...this.labels.matchers(deployments), ...this.matchers];
    const byPod = [
      labelIn(
        'namespace',
        deployments.map(each => each.namespace),
      ),
      labelIn(
        'pod',
        deployments.flatMap(each => each.replicas.map(pod => pod.name)),
      ),
      ...this.matchers,
    ];
    return {
      'service up': ageOfSuccess(`up{${byService}}`),
      'service pushes': ageOfSuccess(`target_info{${byService}}`),
      'pod up': ageOfSuccess(`up{${byPod}}`),
      ...(this.collector && { 'collector up': ageOfSuccess(this.collector) }),
    };
  }

  /** The age of the newest successful scrape or push. */
  ageSeconds(answers: Answers, deployment: Deployment): number | undefined {
    return youngest([
      ...[...answers('service up'), ...answers('service pushes')].filter(
        ({ labels }) => this.labels.belongsTo(labels, deployment),
      ),
      ...answers('pod up').filter(
        ({ labels }) =>
          labels.namespace === deployment.namespace &&
          deployment.replicas.some(pod => pod.name === labels.pod),
      ),
      ...answers('collector up'),
    ]);
  }
}

import { Config } from '@backstage/config';
import { Deployment } from '@faultline/plugin-chaos-common';
import { labelIn, readLabelName, ServiceLabels } from '../../prometheus';
import { Side } from '../traffic/RequestMetric';
import { Traffic } from '../traffic/Traffic';
import { PresetMetric, PresetName, PRESETS } from './presets';
import {
  ageQuery,
  Answers,
  Measurement,
  QueryOptions,
  TrafficQueries,
  youngest,
} from './TrafficQueries';

/** Asks for rates by status and by bucket, so that a missing 5xx series is simply no error. */
export class PresetQueries implements TrafficQueries {
  readonly labels: ServiceLabels;
  private readonly parts: {
    name: string;
    metric: PresetMetric;
    labels: ServiceLabels;
  }[];
  private readonly peerLabel?: string;

  constructor(
    preset: PresetName,
    side: Side,
    config: Config,
    private readonly options: QueryOptions,
  ) {
    this.parts = PRESETS[preset](side).map((metric, index) => ({
      name: `${side} ${index}`,
      metric,
      labels: ServiceLabels.fromConfig(config, metric.labels),
    }));
    this.labels = this.parts[0].labels;
    this.peerLabel = readLabelName(config, 'labels.peer');
  }

  queries(deployments: Deployment[], peers?: string[]): Record<string, string> {
    const seconds = this.options.windowSeconds;
    const entries = this.parts.flatMap(({ name, metric, labels }) => {
      const matchers = [
        ...labels.matchers(deployments),
        ...(peers ? [labelIn(this.peerLabel ?? metric.peerLabel!, peers)] : []),
        ...metric.matchers,
        ...this.options.matchers,
      ];
      const counter = `${metric.counter}{${matchers}}`;
      const before = `${counter} offset ${seconds}s`;
      // rate() misses the count with which a series first appears, such as a service's first errors.
      // That count is news only if its target was already being scraped.
      const appeared = `((${counter} unless ${before}) and on (job, instance) ${before}) / ${seconds}`;
      const { kept } = labels;
      return [
        [
          `${name} requests`,
          `sum by (${[
            ...kept,
            ...metric.statusLabels,
          ]}) (${appeared} or rate(${counter}[${seconds}s]))`,
        ],
        [
          `${name} buckets`,
          `sum by (${kept}, le) (rate(${metric.buckets}{${matchers}}[${seconds}s]))`,
        ],
        [`${name} age`, ageQuery(counter, kept)],
        [
          `${name} established`,
          `count by (${kept}) (${counter} and ${before})`,
        ],
      ];
    });
    return Object.fromEntries(entries);
  }

  measure(answers: Answers, deployments: Deployment[]): Measurement {
    const samplesOf = (figure: string) =>
      this.parts.flatMap(({ name, metric, labels }) =>
        answers(`${name} ${figure}`)
          .filter(sample =>
            deployments.some(each => labels.belongsTo(sample.labels, each)),
          )
          .map(sample => ({ ...sample, metric })),
      );
    const traffic = new Traffic(this.parts.map(part => part.metric));
    for (const { metric, labels, value } of samplesOf('requests'))
      traffic.addRequests(metric, labels, value);
    const hasRate = !traffic.isEmpty;
    for (const { metric, labels, value } of samplesOf('buckets'))
      traffic.addBucket(metric, labels, value);
    return {
      ageSeconds: youngest(samplesOf('age')),
      reading: hasRate ? traffic.toReading(0) : undefined,
      isEstablished: samplesOf('established').length > 0,
    };
  }
}

import { Config } from '@backstage/config';
import { Deployment, Reading } from '@faultline/plugin-chaos-common';
import { labelIn, promqlLabel, readLabelName } from '../../../promql/promql';
import { ServiceLabels } from '../../../promql/ServiceLabels';
import { Answers } from './MetricQueries';
import { QueryOptions, QueryTemplate } from './QueryTemplate';

/** What the queries give for some workloads. */
export interface QueryResult {
  /** Of the newest sample. Absent where there is no series. */
  ageSeconds?: number;
  /** Absent where there is no rate, as with one sample in the window. Null where it is unusable. */
  reading?: Omit<Reading, 'ageSeconds'> | null;
}

const REQUIRED = ['series', 'requestRate', 'failureRate'];
const OPTIONAL = ['p95Ms', 'p99Ms'];

/** The user's own queries, each of which gives one series per service. */
export class OwnQueries {
  readonly labels: ServiceLabels;
  readonly peerLabel: string;
  private readonly templates: (readonly [string, QueryTemplate])[];

  constructor(
    private readonly section: 'queries' | 'queries.path',
    config: Config,
    private readonly options: QueryOptions,
  ) {
    this.labels = ServiceLabels.fromConfig(config);
    this.peerLabel = readLabelName(config, 'labels.peer') ?? 'server_address';
    this.templates = [
      ...REQUIRED,
      ...OPTIONAL.filter(figure => config.has(`${section}.${figure}`)),
    ].map(figure => [
      figure,
      QueryTemplate.read(config, `${section}.${figure}`),
    ]);
  }

  queries(deployments: Deployment[], peers?: string[]): Record<string, string> {
    const matchers = [
      ...this.labels.matchers(deployments),
      ...(peers ? [labelIn(this.peerLabel, peers)] : []),
      ...this.options.matchers,
    ];
    return Object.fromEntries(
      this.templates.map(([figure, template]) => {
        const query = template.fill(matchers, this.options.windowSeconds);
        return [
          `${this.section}.${figure}`,
          // A reply's own timestamp is only the time of evaluation.
          figure === 'series'
            ? `time() - max by (${this.labels.kept.map(
                promqlLabel,
              )}) (timestamp(${query}))`
            : query,
        ];
      }),
    );
  }

  measure(answers: Answers, deployments: Deployment[]): QueryResult {
    const samplesOf = (figure: string, deployment: Deployment) =>
      answers(`${this.section}.${figure}`).filter(sample =>
        this.labels.belongsTo(sample.labels, deployment),
      );
    /** One value per workload that has any: NaN where it is unusable, or there are several. */
    const valuesOf = (figure: string) =>
      deployments.flatMap(deployment => {
        const [first, second] = samplesOf(figure, deployment);
        if (!first) return [];
        return second || first.value === null || first.value < 0
          ? NaN
          : first.value;
      });
    const sum = (figure: string) => valuesOf(figure).reduce((a, b) => a + b, 0);
    const worst = (figure: string) => {
      const value = Math.max(...valuesOf(figure));
      return Number.isFinite(value) ? Math.round(value * 10) / 10 : null;
    };

    const ages = deployments
      .flatMap(each => samplesOf('series', each))
      .flatMap(({ value }) => value ?? []);
    const ageSeconds = ages.length ? Math.max(0, Math.min(...ages)) : undefined;
    if (valuesOf('requestRate').length === 0) return { ageSeconds };
    const requestRate = sum('requestRate');
    const failureRate = sum('failureRate');
    // Failures that belong to no service would otherwise read as no failures.
    const hasStrayFailures = answers(`${this.section}.failureRate`).some(
      ({ labels }) => this.labels.kept.some(name => !labels[name]),
    );
    if (Number.isNaN(requestRate + failureRate) || hasStrayFailures)
      return { ageSeconds, reading: null };
    return {
      ageSeconds,
      reading: {
        requestRate,
        errorRate:
          requestRate > 0 ? Math.min(1, failureRate / requestRate) : null,
        p95Ms: worst('p95Ms'),
        p99Ms: worst('p99Ms'),
      },
    };
  }
}

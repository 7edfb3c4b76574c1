import { Deployment, Reading } from '@faultline/plugin-chaos-common';
import { PrometheusSample, ServiceLabels } from '../../prometheus';

/** The samples that each named query gave. */
export type Answers = (name: string) => PrometheusSample[];

/** What Prometheus holds about the requests of some workloads. */
export interface Measurement {
  /** Of the newest sample. Absent where there is no series. */
  ageSeconds?: number;
  /** Absent where there is no rate, as with one sample in the window. Null where it is unusable. */
  reading?: Omit<Reading, 'ageSeconds'> | null;
  /** The series are older than the window, so that they should give a rate. */
  isEstablished?: boolean;
}

/** The queries for one side of the traffic: what services serve, or what callers send. */
export interface TrafficQueries {
  /** The labels that name a service. */
  readonly labels: ServiceLabels;
  /** By a name that no other side uses. With `peers`, they count only the calls to those names. */
  queries(deployments: Deployment[], peers?: string[]): Record<string, string>;
  /** The traffic of these workloads together. */
  measure(answers: Answers, deployments: Deployment[]): Measurement;
}

export interface QueryOptions {
  windowSeconds: number;
  /** The configured matchers, which every selector carries. */
  matchers: string[];
}

/** A reply's own timestamp is only the time of evaluation. */
export function ageQuery(selector: string, by: string[]): string {
  return `time() - max by (${by}) (timestamp(${selector}))`;
}

export function youngest(samples: PrometheusSample[]): number | undefined {
  const ages = samples.flatMap(({ value }) => value ?? []);
  return ages.length ? Math.max(0, Math.min(...ages)) : undefined;
}

export type Labels = Record<string, string | undefined>;

export interface MetricSample {
  name: string;
  labels: Labels;
  /** NaN where the source says NaN or an infinity. */
  value: number;
}

/** A test of one label, which JavaScript and PromQL read alike. An absent label is empty. */
export interface Matcher {
  label: string;
  pattern: string;
  negated?: boolean;
}

/** A name as Prometheus spells it, for the stores that keep OpenTelemetry's dots. */
export function plain(name: string): string {
  return name.replaceAll('.', '_');
}

/** The first of these labels, by their plain names, that is among those present. */
export function findLabel(
  wanted: string[],
  present: string[],
): string | undefined {
  return wanted
    .map(name => present.find(label => plain(label) === name))
    .find(Boolean);
}

export function labelsOf(series: Pick<MetricSample, 'labels'>[]): string[] {
  return [
    ...new Set(series.flatMap(({ labels }) => Object.keys(labels))),
  ].filter(label => label !== '__name__');
}

export function valuesOf(
  series: Pick<MetricSample, 'labels'>[],
  label: string,
): string[] {
  return [...new Set(series.flatMap(({ labels }) => labels[label] || []))];
}

export function matching(matchers: Matcher[]): (labels: Labels) => boolean {
  const tests = matchers.map(matcher => ({
    ...matcher,
    regex: new RegExp(`^(?:${matcher.pattern})$`),
  }));
  return labels =>
    tests.every(
      ({ label, regex, negated = false }) =>
        regex.test(labels[label] ?? '') !== negated,
    );
}

/** Families of runtimes, exporters and clusters, which never count an application's requests. */
export const RUNTIME_PATTERN = `(go|process|jvm|nodejs|python|dotnet|v8js|system|container|kube|node|scrape|promhttp|otelcol|hikaricp|jdbc|executor|logback|tomcat|ALERTS)([_.].*)?`;

/** Tells a restart, and one worker process from another. */
export const START_TIME = 'process_start_time_seconds';

export const DEFAULT_QUEUE_LAG_METRICS = [
  'kafka_consumer_fetch_manager_records_lag_max',
  'kafka_consumer_records_lag_max',
  'kafka_consumergroup_lag',
  'messaging_consumer_lag',
  'messaging_queue_depth',
  'rabbitmq_detailed_queue_messages',
  'rabbitmq_queue_messages',
];

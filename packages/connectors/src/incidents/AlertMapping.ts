import { Config } from '@backstage/config';
import { IncidentSeverity } from '@faultline/plugin-chaos-common';
import { configError, readStringMap } from '../http/configError';
import {
  DRILL_MARK,
  firstSeverity,
  typeOf,
} from '../formats/incidents/classify';
import { ownSeverities } from '../formats/incidents/incidentWords';
import { Alert, LeftOut } from './Alert';
import { subjectOf } from './subjectOf';

const DEFAULT_LABELS = {
  severity: ['severity', 'priority', 'urgency'],
  type: ['incident_type'],
};

function readWords(config: Config, key: string): Map<string, string> {
  const entries = Object.entries(readStringMap(config, key));
  return new Map(entries.map(([word, value]) => [word.toLowerCase(), value]));
}

export function readSeverities(config: Config): Map<string, IncidentSeverity> {
  const key = 'mapping.severities';
  return ownSeverities(readStringMap(config, key), (word, rule) =>
    configError(config, `${key}.${word}`, rule),
  );
}

/** A source's `mapping`: what its alerts mean in terms of service, type and severity. */
export class AlertMapping {
  private readonly labels: typeof DEFAULT_LABELS;
  private readonly serviceLabels?: string[];
  private readonly services: Map<string, string>;
  private readonly severities: Map<string, IncidentSeverity>;
  private readonly types: Map<string, string>;
  private readonly ignored: [label: string, values: string[]][];

  constructor(config: Config) {
    const labelsOf = (field: keyof typeof DEFAULT_LABELS) =>
      config.getOptionalStringArray(`mapping.${field}Labels`) ??
      DEFAULT_LABELS[field];
    this.labels = {
      severity: labelsOf('severity'),
      type: labelsOf('type'),
    };
    this.serviceLabels = config.getOptionalStringArray('mapping.serviceLabels');
    this.services = readWords(config, 'mapping.services');
    this.severities = readSeverities(config);
    this.types = readWords(config, 'mapping.types');
    const ignore =
      config.getOptionalConfig('mapping.ignore')?.get<object>() ?? {};
    this.ignored = Object.entries(ignore).map(([label, values]) => [
      label,
      [values].flat().map(String),
    ]);
  }

  whyLeftOut({ title, labels }: Alert): LeftOut | undefined {
    if ([title, ...Object.keys(labels)].some(text => DRILL_MARK.test(text)))
      return 'drill';
    const isIgnored = this.ignored.some(([label, values]) =>
      labels[label]?.split('\n').some(value => values.includes(value)),
    );
    return isIgnored ? 'ignored' : undefined;
  }

  /** The services that its labels name. */
  servicesOf({ labels }: Pick<Alert, 'labels'>): string[] {
    const subject = this.serviceLabels
      ? this.serviceLabels.map(label => labels[label]?.trim()).find(Boolean)
      : subjectOf(labels);
    return (subject?.split('\n') ?? [])
      .flatMap(name => name.trim().slice(0, 253) || [])
      .map(name => this.services.get(name.toLowerCase()) ?? name);
  }

  type(alert: Alert): string {
    const [stated] = this.valuesOf(alert, 'type');
    const text = (stated ?? alert.title).toLowerCase();
    const own = [...this.types].find(([words]) => text.includes(words))?.[1];
    return own ?? (stated ? text : typeOf(text));
  }

  /** The first of its severity labels that is understood, and any word that came before it. */
  severity(alert: Alert): { severity: IncidentSeverity; unknownWord?: string } {
    const words = this.valuesOf(alert, 'severity');
    return { severity: 'low', ...firstSeverity(words, this.severities) };
  }

  private valuesOf(
    { labels }: Pick<Alert, 'labels'>,
    field: keyof typeof DEFAULT_LABELS,
  ): string[] {
    return this.labels[field].flatMap(
      label => labels[label]?.trim().slice(0, 253) || [],
    );
  }
}

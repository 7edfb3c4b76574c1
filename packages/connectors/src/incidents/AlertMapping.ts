import { Config } from '@backstage/config';
import { IncidentSeverity } from '@faultline/plugin-chaos-common';
import { configError, readStringMap } from '../http/configError';
import { SEVERITIES, severityOf, typeOf } from '../formats/incidents/classify';
import { Alert } from './Alert';

const DEFAULT_LABELS = {
  service: [
    'service',
    'service_name',
    'app',
    'app_kubernetes_io_name',
    'deployment',
    'job',
    'entity',
  ],
  severity: ['severity', 'priority', 'urgency'],
  type: ['incident_type'],
};
const DRILL_MARK = /faultline[ _/-]drill/i;

function readWords(config: Config, key: string): Map<string, string> {
  const entries = Object.entries(readStringMap(config, key));
  return new Map(entries.map(([word, value]) => [word.toLowerCase(), value]));
}

/** A source's `mapping`: what its alerts mean in terms of service, type and severity. */
export class AlertMapping {
  private readonly labels: typeof DEFAULT_LABELS;
  private readonly services: Map<string, string>;
  private readonly severities: Map<string, string>;
  private readonly types: Map<string, string>;
  private readonly ignored: [label: string, values: string[]][];

  constructor(config: Config) {
    const labelsOf = (field: keyof typeof DEFAULT_LABELS) =>
      config.getOptionalStringArray(`mapping.${field}Labels`) ??
      DEFAULT_LABELS[field];
    this.labels = {
      service: labelsOf('service'),
      severity: labelsOf('severity'),
      type: labelsOf('type'),
    };
    this.services = readWords(config, 'mapping.services');
    this.severities = readWords(config, 'mapping.severities');
    this.types = readWords(config, 'mapping.types');
    for (const [word, severity] of this.severities) {
      if (!SEVERITIES.includes(severity as IncidentSeverity))
        throw configError(
          config,
          `mapping.severities.${word}`,
          `must be one of ${SEVERITIES.join(', ')}`,
        );
    }
    const ignore =
      config.getOptionalConfig('mapping.ignore')?.get<object>() ?? {};
    this.ignored = Object.entries(ignore).map(([label, values]) => [
      label,
      [values].flat().map(String),
    ]);
  }

  isIgnored({ title, labels }: Alert): boolean {
    return (
      [title, ...Object.keys(labels)].some(text => DRILL_MARK.test(text)) ||
      this.ignored.some(([label, values]) => values.includes(labels[label]))
    );
  }

  service(alert: Pick<Alert, 'labels'>): string | undefined {
    const [name] = this.valuesOf(alert, 'service');
    return name && (this.services.get(name.toLowerCase()) ?? name);
  }

  type(alert: Alert): string {
    const [stated] = this.valuesOf(alert, 'type');
    const text = (stated ?? alert.title).toLowerCase();
    const own = [...this.types].find(([words]) => text.includes(words))?.[1];
    return own ?? (stated ? text : typeOf(text));
  }

  /** The first of its severity labels that is understood, and any word that came before it. */
  severity(alert: Alert): { severity: IncidentSeverity; unknownWord?: string } {
    let unknownWord: string | undefined;
    for (const word of this.valuesOf(alert, 'severity')) {
      const severity =
        (this.severities.get(word.toLowerCase()) as IncidentSeverity) ??
        severityOf(word);
      if (severity) return { severity, unknownWord };
      unknownWord ??= word;
    }
    return { severity: 'low', unknownWord };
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

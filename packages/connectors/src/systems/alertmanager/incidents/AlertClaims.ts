import { Service } from '@faultline/plugin-chaos-common';
import { Alert } from '../../../incidents/Alert';

interface Claim {
  service: string;
  filters: [label: string, value: string][];
}

const ANY_ALERT = 'all';

const listed = (text = '') =>
  text.split(',').flatMap(each => each.trim() || []);

/** Which services claim an alert, by their `prometheus.io/alert` and `prometheus.io/labels` annotations. */
export class AlertClaims {
  private readonly byAlertName = new Map<string, Claim[]>();
  private readonly serviceIds: Set<string>;

  constructor(services: Service[]) {
    this.serviceIds = new Set(services.map(({ id }) => id));
    for (const { id, annotations } of services) {
      const filters = listed(annotations['prometheus.io/labels']).map(
        (filter): [string, string] => {
          const [label, ...value] = filter.split('=');
          return [label.trim(), value.join('=').trim()];
        },
      );
      for (const name of listed(
        annotations['prometheus.io/alert'] ?? ANY_ALERT,
      )) {
        if (name === ANY_ALERT && filters.length === 0) continue;
        if (!this.byAlertName.has(name)) this.byAlertName.set(name, []);
        this.byAlertName.get(name)!.push({ service: id, filters });
      }
    }
  }

  /** Rules are shared, so claiming a name alone does not take an alert whose labels name a known service. */
  of({ labels }: Alert, labelledService = ''): string[] {
    const isKnown = this.serviceIds.has(labelledService.toLowerCase());
    return [labels.alertname, ANY_ALERT]
      .flatMap(name => this.byAlertName.get(name) ?? [])
      .filter(({ filters }) =>
        filters.length
          ? filters.every(([label, value]) => labels[label] === value)
          : !isKnown,
      )
      .map(claim => claim.service);
  }
}

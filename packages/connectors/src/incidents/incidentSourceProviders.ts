import { Config } from '@backstage/config';
import { IncidentSourceProvider } from '@faultline/plugin-chaos-node';
import { AlertSystem } from './alerts/Alert';
import { AlertIncidentSource } from './alerts/AlertIncidentSource';
import { Alertmanager } from './alerts/Alertmanager';
import { AlertMapping } from './alerts/AlertMapping';
import { GrafanaOnCall } from './alerts/GrafanaOnCall';
import { Opsgenie } from './alerts/Opsgenie';
import { PagerDuty } from './alerts/PagerDuty';
import { CsvIncidentSource } from './CsvIncidentSource';

function alertProvider(
  type: string,
  System: new (config: Config, mapping: AlertMapping) => AlertSystem,
): IncidentSourceProvider {
  return {
    type,
    create({ config }) {
      const mapping = new AlertMapping(config);
      return new AlertIncidentSource(new System(config, mapping), mapping);
    },
  };
}

export const incidentSourceProviders: IncidentSourceProvider[] = [
  { type: 'csv', create: ({ config }) => new CsvIncidentSource(config) },
  alertProvider('pagerduty', PagerDuty),
  alertProvider('opsgenie', Opsgenie),
  alertProvider('grafana-oncall', GrafanaOnCall),
  alertProvider('alertmanager', Alertmanager),
];

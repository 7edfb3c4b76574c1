import { Config } from '@backstage/config';
import { IncidentSourceProvider } from '@faultline/plugin-chaos-node';
import { AlertSystem } from '../incidents/Alert';
import { AlertIncidentSource } from '../incidents/AlertIncidentSource';
import { Alertmanager } from '../systems/alertmanager/incidents/Alertmanager';
import { AlertMapping } from '../incidents/AlertMapping';
import { GrafanaOnCall } from '../systems/oncall/GrafanaOnCall';
import { Opsgenie } from '../systems/opsgenie/Opsgenie';
import { PagerDuty } from '../systems/pagerduty/PagerDuty';
import { CsvIncidentSource } from '../incidents/CsvIncidentSource';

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

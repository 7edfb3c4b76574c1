import { Config } from '@backstage/config';
import { IncidentSourceProvider } from '@faultline/plugin-chaos-node';
import { AlertSystem } from '../incidents/Alert';
import { AlertIncidentSource } from '../incidents/AlertIncidentSource';
import { Alertmanager } from '../systems/alertmanager/incidents/Alertmanager';
import { AlertMapping } from '../incidents/AlertMapping';
import { GrafanaOnCall } from '../systems/oncall/GrafanaOnCall';
import { GrafanaIrm } from '../systems/oncall/GrafanaIrm';
import { OpsgenieAlerts } from '../systems/opsgenie/OpsgenieAlerts';
import {
  compassApi,
  jiraServiceManagementApi,
  opsgenieApi,
} from '../systems/opsgenie/products';
import { PagerDuty } from '../systems/pagerduty/PagerDuty';
import { CsvIncidentSource } from '../incidents/CsvIncidentSource';

function alertProvider(
  type: string,
  systemOf: (config: Config, mapping: AlertMapping) => AlertSystem,
): IncidentSourceProvider {
  return {
    type,
    create({ config }) {
      const mapping = new AlertMapping(config);
      return new AlertIncidentSource(systemOf(config, mapping), mapping);
    },
  };
}

export const incidentSourceProviders: IncidentSourceProvider[] = [
  { type: 'csv', create: ({ config }) => new CsvIncidentSource(config) },
  alertProvider('pagerduty', config => new PagerDuty(config)),
  ...Object.entries({
    opsgenie: opsgenieApi,
    'jira-service-management': jiraServiceManagementApi,
    compass: compassApi,
  }).map(([type, apiOf]) =>
    alertProvider(
      type,
      (config, mapping) => new OpsgenieAlerts(apiOf(config), config, mapping),
    ),
  ),
  alertProvider('grafana-oncall', config => new GrafanaOnCall(config)),
  alertProvider('grafana-irm', config => new GrafanaIrm(config)),
  alertProvider(
    'alertmanager',
    (config, mapping) => new Alertmanager(config, mapping),
  ),
];

import {
  ChaosExtensionPoint,
  LogSourceProvider,
} from '@faultline/plugin-chaos-node';
import { alertmanagerProvider } from '../systems/alertmanager/alertmanagerProvider';
import { LokiLogSource } from '../systems/loki/LokiLogSource';
import { incidentSourceProviders } from './incidentSourceProviders';
import { signalSourceProviders } from './signalSourceProviders';
import { traceSourceProviders } from './traceSourceProviders';

/** For an environment's sections that name no `type`. */
export const DEFAULT_TYPES = {
  logs: 'loki',
  alerts: alertmanagerProvider.type,
};

const logSourceProviders: LogSourceProvider[] = [
  { type: 'loki', create: ({ config }) => LokiLogSource.fromConfig(config) },
  {
    type: 'pods',
    create: ({ environment }) =>
      environment.logs && { logs: environment.logs.bind(environment) },
  },
  { type: 'none', create: () => undefined },
];

/** Makes the same calls as anyone's module would. */
export function addBuiltInProviders(chaos: ChaosExtensionPoint): void {
  signalSourceProviders.forEach(each => chaos.addSignalSourceProvider(each));
  logSourceProviders.forEach(each => chaos.addLogSourceProvider(each));
  chaos.addAlertSourceProvider(alertmanagerProvider);
  traceSourceProviders.forEach(each => chaos.addTraceSourceProvider(each));
  incidentSourceProviders.forEach(each =>
    chaos.addIncidentSourceProvider(each),
  );
}

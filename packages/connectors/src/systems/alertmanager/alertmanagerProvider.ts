import { AlertSourceProvider } from '@faultline/plugin-chaos-node';
import { signalSections } from '../../signals/signalSections';
import { proposeRule } from '../prometheus/rules/proposeRule';
import { AlertmanagerAlerts } from './AlertmanagerAlerts';
import { AlertmanagerSilences } from './AlertmanagerSilences';

/** Reads an environment's `alertmanager`, its `rules`, and the Prometheus among its `signals`. */
export const alertmanagerProvider: AlertSourceProvider = {
  type: 'alertmanager',
  create({ environmentConfig: config }) {
    const alertmanager = config.getOptionalConfig('alertmanager');
    const metrics = signalSections(config).find(
      section => section.getString('type') === 'prometheus',
    );
    // With neither section, alerts may well be raised by something that we cannot see.
    const prometheus =
      config.getOptionalConfig('rules') ?? (alertmanager && metrics);
    return {
      alerts:
        prometheus && new AlertmanagerAlerts({ prometheus, alertmanager }),
      silences:
        alertmanager &&
        AlertmanagerSilences.fromConfig(alertmanager, prometheus),
      proposeRule:
        prometheus && (harm => proposeRule(metrics ?? prometheus, harm)),
    };
  },
};

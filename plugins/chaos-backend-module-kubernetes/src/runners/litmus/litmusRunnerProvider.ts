import { RunnerProvider } from '@faultline/plugin-chaos-node';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { EngineRunner } from '../engine/EngineRunner';
import { LITMUS_FAULTS, LitmusEngine } from './LitmusEngine';

export const litmusRunnerProvider: RunnerProvider = {
  name: 'litmus',
  faults: LITMUS_FAULTS,
  priority: 20,
  create({ environment, config }) {
    if (!(environment instanceof KubernetesEnvironment)) return undefined;
    const account =
      config?.getOptionalString('serviceAccount') ?? 'litmus-admin';
    return new EngineRunner(
      environment,
      new LitmusEngine(environment.cluster, account),
    );
  },
};

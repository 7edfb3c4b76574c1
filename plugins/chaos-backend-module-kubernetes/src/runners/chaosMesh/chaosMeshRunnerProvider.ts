import { RunnerProvider } from '@faultline/plugin-chaos-node';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { EngineRunner } from '../engine/EngineRunner';
import { CHAOS_MESH_FAULTS, ChaosMeshEngine } from './ChaosMeshEngine';

export const chaosMeshRunnerProvider: RunnerProvider = {
  name: 'chaos-mesh',
  faults: CHAOS_MESH_FAULTS,
  priority: 30,
  create: ({ environment }) =>
    environment instanceof KubernetesEnvironment
      ? new EngineRunner(environment, new ChaosMeshEngine(environment.cluster))
      : undefined,
};

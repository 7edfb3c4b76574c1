export * from './cluster';
export * from './environment/KubernetesEnvironment';
export * from './environment/kubernetesEnvironmentProvider';
export * from './runners/api/kubernetesRunnerProvider';
export * from './runners/chaosMesh/chaosMeshRunnerProvider';
export * from './runners/litmus/litmusRunnerProvider';
export { chaosModuleKubernetes as default } from './module';

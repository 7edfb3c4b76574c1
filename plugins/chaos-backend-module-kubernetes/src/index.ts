export * from './cluster';
export * from './environment/KubernetesEnvironment';
export * from './environment/kubernetesEnvironmentProvider';
export * from './runners/api/kubernetesRunnerProvider';
export { chaosModuleKubernetes as default } from './module';

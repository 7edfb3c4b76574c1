export * from './cluster';
export * from './environment/KubernetesEnvironment';
export * from './environment/kubernetesEnvironmentProvider';
export { chaosModuleKubernetes as default } from './module';

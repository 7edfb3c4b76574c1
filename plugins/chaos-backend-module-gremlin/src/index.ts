export { gremlinRunnerProvider } from './gremlinRunnerProvider';
export { chaosModuleGremlin as default } from './module';

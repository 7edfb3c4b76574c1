export { techInsightsModuleChaos as default } from './module';

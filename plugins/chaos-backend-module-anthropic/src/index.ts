export { AnthropicProposer } from './AnthropicProposer';
export { chaosModuleAnthropic as default } from './module';

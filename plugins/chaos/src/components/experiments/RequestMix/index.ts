export { RequestMix } from './RequestMix';

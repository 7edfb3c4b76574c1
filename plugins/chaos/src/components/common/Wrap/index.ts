export { Wrap } from './Wrap';

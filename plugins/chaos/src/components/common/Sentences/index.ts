export { Sentences } from './Sentences';

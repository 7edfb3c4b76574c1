export { Topic } from './Topic';

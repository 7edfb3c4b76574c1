export { LiveDrill } from './LiveDrill';

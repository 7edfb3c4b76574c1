export { Ticks } from './Ticks';

export { SilencePanel } from './SilencePanel';

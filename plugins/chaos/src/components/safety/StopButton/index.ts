export { StopButton } from './StopButton';

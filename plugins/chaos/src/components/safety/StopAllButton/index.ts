export { StopAllButton } from './StopAllButton';

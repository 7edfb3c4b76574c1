export { RunningAlerts } from './RunningAlerts';

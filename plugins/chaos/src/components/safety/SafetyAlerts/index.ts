export { SafetyAlerts } from './SafetyAlerts';

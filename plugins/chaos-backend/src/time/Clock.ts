export { isoNow, sleep, systemClock, within } from '@faultline/connectors';
export type { Clock } from '@faultline/connectors';

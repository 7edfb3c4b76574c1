export { BackendLoadDriver } from './drivers/BackendLoadDriver';
export { compareLoad } from './generator/compareLoad';
export { checkLoadPlan, generateLoad } from './generator/generateLoad';
export { peakOf, RateSchedule } from './generator/RateSchedule';
export { ratesOf, sampleRates } from './profiles/sampleRates';
export { toK6 } from './scripts/toK6';
export { toLocust } from './scripts/toLocust';
export { type Receiver, receiverKey } from './transports/LoadTarget';

export { BackendLoadDriver } from './drivers/BackendLoadDriver';
export { compareLoad } from './generator/compareLoad';
export { checkLoadPlan, generateLoad } from './generator/generateLoad';
export { peakOf, RateSchedule } from './generator/RateSchedule';
export {
  MAX_BODY_BYTES,
  MixSender,
  type Reply,
  type SendOptions,
} from './mix/MixSender';
export { ratesOf, sampleRates } from './profiles/sampleRates';
export { toK6 } from './scripts/toK6';
export { toLocust } from './scripts/toLocust';
export {
  type PlannedRequest,
  type Receiver,
  receiverKey,
} from './transports/LoadTarget';

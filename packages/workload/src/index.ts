export { BackendLoadDriver } from './drivers/BackendLoadDriver';
export { sendLoad } from './drivers/sendLoad';
export { compareLoad } from './generator/compareLoad';
export { checkLoadPlan } from './generator/generateLoad';
export { peakOf, RateSchedule } from './generator/RateSchedule';
export { MixSender, type SendOptions } from './mix/MixSender';
export { MAX_BODY_BYTES, type Reply } from './mix/Reply';
export { type HeaderSets, headerSetsSchema } from './plans/headerSetsSchema';
export { featuresOf, planRequests } from './plans/planRequests';
export {
  type K6Scripts,
  k6ScriptsSchema,
  readK6Scripts,
} from './plans/readK6Scripts';
export { ratesOf, sampleRates } from './profiles/sampleRates';
export { toK6 } from './scripts/toK6';
export { toLocust } from './scripts/toLocust';
export {
  type Receiver,
  receiverKey,
  receiversOf,
} from './transports/LoadTarget';
export { ControlGroupError, Sweep } from './sweeps/Sweep';
export { type Tap } from './sweeps/SweepOptions';

export {
  type ProxyEdges,
  type ProxyFaultState,
  type ProxyOrder,
} from './control/hostProtocol';
export { type ProxiedEdge, ProxyHost } from './control/ProxyHost';
export {
  type ControlRequest,
  type Listener,
  serveControl,
  tokenDigest,
} from './control/serveControl';
export { EdgeProxy } from './exchanges/EdgeProxy';
export { type Address, type Exchange } from './exchanges/Exchange';
export { AllCallsFault } from './faults/AllCallsFault';
export { MarkedCalls } from './faults/MarkedCalls';
export { TimedFaults } from './faults/TimedFaults';

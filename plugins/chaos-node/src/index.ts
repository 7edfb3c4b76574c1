export * from './Environment';
export * from './extensionPoint';
export * from './Proposer';
export * from './Runner';
export * from './runnerHelpers';
export * from './SignalSource';
export * from './sources';

export * from './alertmanager';
export * from './http';
export * from './incidents';
export * from './prometheus';
export * from './signals';
export * from './async';
export * from './traces';

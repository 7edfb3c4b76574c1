export * from './http';
export * from './prometheus';

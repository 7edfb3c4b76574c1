export * from './TimeFields';

export * from './routes';
export * from './Tally';

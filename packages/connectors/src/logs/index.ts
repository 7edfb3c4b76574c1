export * from './LokiLogSource';

export * from './OutageCard';

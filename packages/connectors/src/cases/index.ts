export * from './readCaseFolder';

export * from './formatCase';
export * from './readCaseFolder';
export * from './withholdLogs';

export * from './formatCase';
export * from './readCaseFolder';

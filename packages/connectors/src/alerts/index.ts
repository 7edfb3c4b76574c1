export * from './AlertSource';
export * from './proposeRule';

export * from './plannedSkip';
export * from './slotsAfter';
export * from './spansOf';

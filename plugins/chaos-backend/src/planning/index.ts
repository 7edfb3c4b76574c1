export * from './constraints/NarrowingStore';
export * from './createPlanningFeature';

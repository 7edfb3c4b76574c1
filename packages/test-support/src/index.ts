export * from './describeWith';
export * from './freePort';
export * from './paths';
export * from './serve';
export * from './waitFor';

export * from './describeWith';
export * from './paths';
export * from './serve';
export * from './waitFor';

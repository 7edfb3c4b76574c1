export { bundleShop } from './deploy/bundleShop';
export * from './deploy/readVariant';
export * from './deploy/renderKubernetes';
export * from './deploy/renderSandbox';
export * from './deploy/variant';

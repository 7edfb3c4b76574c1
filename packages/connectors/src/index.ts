export * from './alertmanager';
export * from './http';
export * from './incidents';
export * from './prometheus';
export * from './signals';
export * from './async';
export * from './cases';
export * from './alerts';
export * from './logs';
export * from './catalog';
export {
  checkShape,
  parseYaml,
  parseYamlAside,
  readTextFile,
} from './files/yaml';
export { fileError } from './files/listFiles';
export * from './traces';
export * from './time/Clock';

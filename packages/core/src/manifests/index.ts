export * from './compileChaosMesh';
export * from './compileLitmus';
export type { CompiledFault, EngineManifest } from './CompiledFault';
export type { ManifestRequest } from './ManifestRequest';

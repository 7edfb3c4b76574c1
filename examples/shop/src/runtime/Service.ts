import { HttpDependency } from './HttpDependency';
import { Routes } from './Route';
import { Settings } from './settings';
import { Tracer } from './Tracer';

export interface ServiceContext {
  settings: Settings;
  tracer: Tracer;
  /** The address to listen on. */
  host: string;
  urlOf(dependency: string): string;
  dependency(name: string): HttpDependency;
}

export interface RunningService {
  routes: Routes;
  adminRoutes?: Routes;
  /** Ends whatever the service runs beside its HTTP server. */
  close?(): Promise<void>;
}

export type Service = (
  context: ServiceContext,
) => RunningService | Promise<RunningService>;

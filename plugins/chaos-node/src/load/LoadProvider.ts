import {
  Environment,
  LoadDriver,
  ProviderOptions,
} from '../environments/Environment';

/** Builds an environment's `load` section of one `type`. Its driver takes the place of `Environment.load`. */
export interface LoadProvider {
  readonly type: string;
  /** `environment.load` is still the environment's own driver here, for a provider that adds to it. */
  create(options: ProviderOptions & { environment: Environment }): LoadDriver;
}

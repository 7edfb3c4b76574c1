import { Config } from '@backstage/config';

/** An environment's `signals`, which is one source or a list of them. */
export function signalSections(environment: Config): Config[] {
  return Array.isArray(environment.getOptional('signals'))
    ? environment.getConfigArray('signals')
    : [environment.getOptionalConfig('signals') ?? []].flat();
}

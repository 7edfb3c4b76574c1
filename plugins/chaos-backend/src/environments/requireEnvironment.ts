import { InputError } from '@backstage/errors';
import { Environments } from './ConfiguredEnvironment';

export function requireEnvironment(
  environments: Environments,
  field: string,
  name: string,
): void {
  if (!environments.has(name))
    throw new InputError(
      `${field}: "${name}" is not one of: ${
        [...environments.keys()].join(', ') || '(none is configured)'
      }.`,
    );
}

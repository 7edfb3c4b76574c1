import { LoggerService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { InputError } from '@backstage/errors';
import { ProviderOptions } from '@faultline/plugin-chaos-node';

export interface Configured<Reader> {
  name: string;
  type: string;
  reader: Reader;
}

/** Builds each entry of a section such as `chaos.traces` with the provider of its `type`. */
export function configuredSources<Reader>(
  section: string,
  providers: { type: string; create(options: ProviderOptions): Reader }[],
  { config, logger }: { config: Config; logger: LoggerService },
): Configured<Reader>[] {
  const entries = config.getOptionalConfig(section);
  return (entries?.keys() ?? []).map(name => {
    const own = entries!.getConfig(name);
    const type = own.getString('type');
    const provider = providers.find(each => each.type === type);
    if (!provider) {
      const known = providers.map(each => each.type).join(', ');
      throw new InputError(
        `Invalid config at '${section}.${name}.type': '${type}' is not one of ${known}`,
      );
    }
    return {
      name,
      type,
      reader: provider.create({ name, config: own, logger }),
    };
  });
}

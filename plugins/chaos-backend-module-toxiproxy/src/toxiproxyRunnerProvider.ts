import { configError, readHttpOptions } from '@faultline/connectors/http';
import { RunnerProvider } from '@faultline/plugin-chaos-node';
import { TOXIPROXY_FAULTS } from './toxicFor';
import { ToxiproxyClient } from './ToxiproxyClient';
import { ProxiedPath, ToxiproxyRunner } from './ToxiproxyRunner';

export const toxiproxyRunnerProvider: RunnerProvider = {
  name: 'toxiproxy',
  faults: TOXIPROXY_FAULTS,
  priority: 40,
  create({ config }) {
    if (!config) return undefined;
    const paths: ProxiedPath[] = [];
    for (const section of config.getConfigArray('proxies')) {
      const name = section.getString('name');
      if (paths.some(path => path.name === name))
        throw configError(
          section,
          'name',
          'is listed twice. List a proxy with several callers once, without "from"',
        );
      paths.push({
        name,
        from: section.getOptionalString('from'),
        to: section.getString('to'),
      });
    }
    return new ToxiproxyRunner(
      new ToxiproxyClient(readHttpOptions(config)),
      paths,
    );
  },
};

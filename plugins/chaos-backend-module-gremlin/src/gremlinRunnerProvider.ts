import { configError, readHttpOptions } from '@faultline/connectors/http';
import { RunnerProvider } from '@faultline/plugin-chaos-node';
import { GREMLIN_FAULTS } from './attackCommand';
import { GremlinClient } from './GremlinClient';
import { GremlinRunner } from './GremlinRunner';
import { readGremlinTargets } from './GremlinTarget';

export const gremlinRunnerProvider: RunnerProvider = {
  name: 'gremlin',
  faults: GREMLIN_FAULTS,
  priority: 35,
  create({ config }) {
    if (!config) return undefined;
    const options = readHttpOptions(config, 'https://api.gremlin.com/v1');
    if (!options.token && !options.tokenFile)
      throw configError(
        config,
        'token',
        'must be a Gremlin API key, unless tokenFile holds one',
      );
    return new GremlinRunner(
      new GremlinClient(options, config.getString('teamId')),
      readGremlinTargets(config),
    );
  },
};

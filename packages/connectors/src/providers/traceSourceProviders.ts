import type { TraceSourceProvider } from '@faultline/plugin-chaos-node';
import { asyncTopology } from '../formats/async/AsyncDependency';
import { pairAsyncFacts } from '../formats/async/pairAsyncFacts';
import { PUBLISH_MEANINGS } from '../formats/async/readAsyncApi';
import { readAsyncFiles } from '../formats/async/readAsyncFiles';
import { readChoice } from '../http/configError';
import { readTraceFiles } from '../formats/traces/files/readTraces';
import { JaegerTraceSource } from '../systems/jaeger/JaegerTraceSource';
import { PrometheusTraceSource } from '../systems/prometheus/PrometheusTraceSource';
import { TempoTraceSource } from '../systems/tempo/TempoTraceSource';

/** The built-in types of `chaos.traces.<name>`. */
export const traceSourceProviders: TraceSourceProvider[] = [
  {
    type: 'file',
    create({ config }) {
      const path = config.getString('path');
      return { read: () => readTraceFiles([path]) };
    },
  },
  {
    type: 'async',
    create({ config }) {
      const path = config.getString('path');
      const publish = readChoice(config, 'asyncApiPublish', PUBLISH_MEANINGS);
      return {
        // The facts are stored too, to be paired with those of other sources.
        async read() {
          const asyncFacts = [await readAsyncFiles([path], { publish })];
          return { ...asyncTopology(pairAsyncFacts(asyncFacts)), asyncFacts };
        },
      };
    },
  },
  {
    type: 'jaeger',
    create: ({ config }) => JaegerTraceSource.fromConfig(config),
  },
  {
    type: 'tempo',
    create: ({ config }) => TempoTraceSource.fromConfig(config),
  },
  {
    type: 'prometheus',
    create: ({ config }) => PrometheusTraceSource.fromConfig(config),
  },
];

import { freePort, repoPath } from '@faultline/test-support';
import { without } from 'lodash';
import { installed, Launch, Program } from './Program';

interface Settings {
  name: string;
  port: number;
  metricsPort: number;
  /** Where to send spans. With it, OpenTelemetry serves no metrics. */
  otlpUrl?: string;
}

async function node(file: string, env?: Launch['env']): Promise<Launch> {
  return {
    command: [process.execPath, `${await installed('node')}/${file}`],
    env,
  };
}

async function python(program: string, args: string): Promise<Launch> {
  return {
    command: [
      `${await installed('python')}/bin/${program}`,
      ...args.split(' '),
    ],
    env: {
      PYTHONPATH: repoPath('test/applications/services/python'),
      PYTHONDONTWRITEBYTECODE: 1,
    },
  };
}

const LAUNCHERS = {
  spring: async () => ({
    // The flags only make it cheaper to start.
    command: [
      ...'java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx256m -jar'.split(
        ' ',
      ),
      `${await installed('spring')}/service.jar`,
    ],
  }),
  flask: ({ port }) =>
    python('flask', `--app flask_service run --port ${port}`),
  // Two workers and no multiprocess directory: each answers /metrics with its own counts.
  gunicorn: ({ port }) =>
    python(
      'gunicorn',
      `--workers 2 --threads 16 --no-control-socket --bind 127.0.0.1:${port} flask_service:app`,
    ),
  fastapi: ({ port }) =>
    python('uvicorn', `--no-access-log --port ${port} fastapi_service:app`),
  express: () => node('promBundle.js'),
  opentelemetry: ({ name, metricsPort, otlpUrl }) =>
    node('openTelemetry.js', {
      OTEL_SERVICE_NAME: name,
      OTEL_LOGS_EXPORTER: 'none',
      ...(otlpUrl
        ? {
            OTEL_METRICS_EXPORTER: 'none',
            OTEL_EXPORTER_OTLP_ENDPOINT: otlpUrl,
          }
        : {
            OTEL_TRACES_EXPORTER: 'none',
            OTEL_METRICS_EXPORTER: 'prometheus',
            OTEL_EXPORTER_PROMETHEUS_HOST: '127.0.0.1',
            OTEL_EXPORTER_PROMETHEUS_PORT: metricsPort,
          }),
    }),
  grpc: async () => ({ command: [`${await installed('grpc')}/grpc`] }),
  'home-made': () => node('homeMade.js'),
  unmeasured: () => node('unmeasured.js'),
} satisfies Record<string, (settings: Settings) => Promise<Launch>>;

export type Dialect = keyof typeof LAUNCHERS;
/** Those whose page tells the truth. */
export const DIALECTS = without(
  Object.keys(LAUNCHERS) as Dialect[],
  'gunicorn',
  'unmeasured',
);

export interface Service {
  name: string;
  dialect: Dialect;
  url: string;
  healthPath: string;
  metricsUrl: string;
  stop(): Promise<void>;
}

/**
 * Starts a service. Whatever its library, it has these routes:
 * - `/products/N` calls nothing.
 * - `/purchase` calls the dependency, and answers 503 if that fails or takes over 1 s.
 * - `/suggestions` calls the dependency, and falls back if that fails or takes over 400 ms.
 * - `/slow` takes 700 ms, and `/broken` answers 500.
 */
export async function startService(
  dialect: Dialect,
  options: { name: string; dependencyUrl?: string; otlpUrl?: string },
): Promise<Service> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const metricsPort = dialect === 'opentelemetry' ? await freePort() : port;
  const { command, env }: Launch = await LAUNCHERS[dialect]({
    ...options,
    port,
    metricsPort,
  });
  const program = await Program.start(
    {
      command,
      env: { ...env, PORT: port, DEPENDENCY_URL: options.dependencyUrl ?? url },
    },
    port,
  );
  const isSpring = dialect === 'spring';
  return {
    name: options.name,
    dialect,
    url,
    healthPath: isSpring ? '/actuator/health' : '/health',
    metricsUrl: `http://127.0.0.1:${metricsPort}${
      isSpring ? '/actuator/prometheus' : '/metrics'
    }`,
    stop: () => program.stop(),
  };
}

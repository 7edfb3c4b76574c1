import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from '@faultline/test-support';
import { Program } from './Program';

export interface RabbitMq {
  port: number;
  /** Its Prometheus plugin's page, with a series for each queue. */
  metricsUrl: string;
  stop(): Promise<void>;
}

/** One node on loopback, with its state in `folder` and a port mapper of its own. */
export async function startRabbitMq(folder: string): Promise<RabbitMq> {
  const port = await freePort();
  const metricsPort = await freePort();
  const mapperPort = await freePort();
  const [config, plugins] = ['rabbitmq.conf', 'plugins'].map(name =>
    join(folder, name),
  );
  await writeFile(plugins, '[rabbitmq_prometheus].');
  await writeFile(
    config,
    [
      `listeners.tcp.1 = 127.0.0.1:${port}`,
      'distribution.listener.interface = 127.0.0.1',
      'prometheus.tcp.ip = 127.0.0.1',
      `prometheus.tcp.port = ${metricsPort}`,
      // The usual 5 s would be as long as the test's faults.
      'collect_statistics_interval = 500',
    ].join('\n'),
  );
  const mapper = { ERL_EPMD_ADDRESS: '127.0.0.1', ERL_EPMD_PORT: mapperPort };
  const epmd = await Program.start(
    { command: ['epmd'], env: mapper },
    mapperPort,
  );
  const server = await Program.start(
    {
      command: ['rabbitmq-server'],
      env: {
        ...mapper,
        HOME: folder,
        LANG: 'C.UTF-8',
        RABBITMQ_NODENAME: 'rabbit@localhost',
        RABBITMQ_DIST_PORT: await freePort(),
        RABBITMQ_CONFIG_FILE: config,
        RABBITMQ_ENABLED_PLUGINS_FILE: plugins,
        RABBITMQ_MNESIA_BASE: join(folder, 'data'),
        RABBITMQ_LOGS: '-',
        // The script then becomes the server, which ends on SIGINT and does not spin while idle.
        RUNNING_UNDER_SYSTEMD: 1,
        RABBITMQ_SERVER_START_ARGS:
          '+Bd +sbwt none +sbwtdcpu none +sbwtdio none',
      },
    },
    port,
  ).catch(async error => {
    await epmd.stop();
    throw error;
  });
  return {
    port,
    metricsUrl: `http://127.0.0.1:${metricsPort}/metrics/per-object`,
    async stop() {
      await server.stop();
      await epmd.stop();
    },
  };
}

import { freePort, repoPath } from '@faultline/test-support';
import { installed, Program } from './Program';

export interface Collector {
  otlpUrl: string;
  metricsUrl: string;
  stop(): Promise<void>;
}

/** An OpenTelemetry Collector that turns spans into metrics, with its default flush of 60 s. */
export async function startCollector(): Promise<Collector> {
  const [port, otlpPort] = [await freePort(), await freePort()];
  const program = await Program.start(
    {
      command: [
        `${await installed('collector')}/collector`,
        `--config=${repoPath(
          'test/applications/services/collector/config.yaml',
        )}`,
      ],
      env: { PORT: port, OTLP_PORT: otlpPort },
    },
    otlpPort,
  );
  return {
    otlpUrl: `http://127.0.0.1:${otlpPort}`,
    metricsUrl: `http://127.0.0.1:${port}/metrics`,
    stop: () => program.stop(),
  };
}

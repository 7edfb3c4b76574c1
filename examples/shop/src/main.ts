import { setTimeout as sleep } from 'node:timers/promises';
import { HttpDependency } from './runtime/HttpDependency';
import { log } from './runtime/log';
import { serveHttp } from './runtime/serveHttp';
import { HTTP_PORT, Settings, urlVariable } from './runtime/settings';
import { Tracer } from './runtime/Tracer';
import { SERVICES } from './services/services';

const LONGEST_SHUTDOWN_MS = 3000;

function required(variable: string): string {
  const value = process.env[variable];
  if (!value) throw new Error(`Set the variable ${variable}`);
  return value;
}

async function main(): Promise<void> {
  const { env } = process;
  const name = required('SHOP_SERVICE');
  if (!Object.hasOwn(SERVICES, name))
    throw new Error(`SHOP_SERVICE must be one of ${Object.keys(SERVICES)}`);
  const settings: Settings = JSON.parse(required('SHOP_SETTINGS'));
  const host = env.HOST ?? '127.0.0.1';
  const port = Number(env.PORT ?? HTTP_PORT);
  const tracer = new Tracer({
    service: name,
    namespace: env.SHOP_NAMESPACE,
    collectorUrl: env.ZIPKIN_URL,
    sampleRatio: Number(env.TRACE_SAMPLE_RATIO ?? 0.1),
  });
  const urlOf = (dependency: string) => required(urlVariable(dependency));
  const service = await SERVICES[name]({
    settings,
    tracer,
    host,
    urlOf,
    dependency: to =>
      new HttpDependency(to, urlOf(to), settings.calls[to], tracer),
  });
  const server = await serveHttp({ ...service, host, port, tracer });
  log('info', 'Listening', { port });

  process.once('SIGTERM', async () => {
    log('info', 'Stopping');
    // Kubernetes goes on sending requests for a moment after it has sent the signal.
    server.drain();
    await sleep(Number(env.DRAIN_MS ?? 0));
    await Promise.race([
      Promise.all([server.close(), service.close?.()]),
      sleep(LONGEST_SHUTDOWN_MS),
    ]);
    process.exit(0);
  });
}

main().catch(error => {
  log('error', 'Could not start', { error: error.message });
  process.exit(1);
});

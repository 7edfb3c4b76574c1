import { ChildProcess } from 'node:child_process';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { localUrl, LOOPBACK } from '../../protocol/api';
import { Protocol, ServiceSpec } from '../../protocol/manifest';
import { nextFreePort } from './nextFreePort';
import { spawnTethered } from './spawnTethered';

const PROBE_TIMEOUT_MS = 3000;
const PROBE_INTERVAL_MS = { ready: 3000, unready: 100 };
const FAILURES_UNTIL_UNREADY = 3;
const GRACE_MS = 2000;

/** One run of a replica's command, from its start to its exit. */
export class ReplicaProcess {
  ready = false;
  running = true;
  readonly exited: Promise<void>;
  private ending = false;

  static async start(
    spec: ServiceSpec,
    options: { env: Record<string, string>; logFile: string },
  ): Promise<ReplicaProcess> {
    const ports = { http: await nextFreePort(), grpc: await nextFreePort() };
    const env = {
      ...spec.env,
      ...options.env,
      HOST: LOOPBACK,
      PORT: String(ports.http),
      ...(spec.grpcPortVariable && {
        [spec.grpcPortVariable]: String(ports.grpc),
      }),
    };
    const child = spawnTethered(spec.command, { ...options, env });
    return new ReplicaProcess(child, ports, spec.readinessPath);
  }

  private constructor(
    private readonly child: ChildProcess,
    readonly ports: Record<Protocol, number>,
    readinessPath: string,
  ) {
    this.exited = new Promise(resolve =>
      child.once('exit', resolve).on('error', resolve),
    ).then(() => {
      this.ending = true;
      this.ready = false;
      this.running = false;
    });
    this.probe(localUrl(ports.http) + readinessPath);
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** Takes it out of service and resolves once it has exited, by force if it takes too long. */
  async end(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    this.ending = true;
    this.ready = false;
    this.child.kill(signal);
    const force = setTimeout(() => this.child.kill('SIGKILL'), GRACE_MS);
    await this.exited;
    clearTimeout(force);
  }

  private async probe(url: string): Promise<void> {
    let failures = 0;
    while (!this.ending) {
      const answered = await new Promise<boolean>(resolve =>
        get(url, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }, response =>
          resolve(response.resume().statusCode! < 400),
        ).on('error', () => resolve(false)),
      );
      failures = answered ? 0 : failures + 1;
      this.ready =
        !this.ending &&
        (answered || (this.ready && failures < FAILURES_UNTIL_UNREADY));
      await sleep(PROBE_INTERVAL_MS[this.ready ? 'ready' : 'unready'], 0, {
        ref: false,
      });
    }
  }
}

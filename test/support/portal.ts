import { mkdtemp, open, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  DrillReport,
  Experiment,
  FaultType,
  GapPage,
  Offers,
  Sample,
} from '@faultline/plugin-chaos-common';
import { freePort, waitFor } from '@faultline/test-support';
import {
  RunningBackend,
  startBackend,
} from '../../scripts/portal/startBackend';
import { signIn, untilSourcesTried } from './signIn';

export interface PortalOptions {
  /** Overrides `app-config.yaml`. */
  config?: object;
  configFiles?: string[];
}

export interface OfferQuery {
  service: string;
  fault: FaultType;
  dependency?: string;
  environment?: string;
}

/** The real host backend in a process of its own, driven over HTTP as the guest. */
export class Portal {
  private backend!: RunningBackend;
  /** The guest's. */
  token = '';

  private constructor(
    private readonly options: PortalOptions,
    private readonly port: number,
    private readonly stateDir: string,
  ) {}

  static async start(options: PortalOptions = {}): Promise<Portal> {
    const portal = new Portal(
      options,
      await freePort(),
      await mkdtemp(join(tmpdir(), 'faultline-portal-')),
    );
    await portal.resume();
    await untilSourcesTried(portal.url, portal.token);
    return portal;
  }

  get url(): string {
    return this.backend.url;
  }

  /** Starts the backend again, on the same port and database. */
  async resume(): Promise<void> {
    const log = await open(join(this.stateDir, 'backend.log'), 'a');
    this.backend = await startBackend({
      ...this.options,
      port: this.port,
      stateDir: this.stateDir,
      log: log.fd,
    });
    await log.close();
    await this.backend.ready.catch(async error => {
      throw new Error(`${error.message}\n${(await this.log()).slice(-3000)}`);
    });
    this.token = await signIn(this.url);
  }

  kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    return this.backend.stop(signal);
  }

  async stop(): Promise<void> {
    await this.backend.stop();
    await rm(this.stateDir, { recursive: true, force: true });
  }

  log(): Promise<string> {
    return readFile(join(this.stateDir, 'backend.log'), 'utf8');
  }

  /** A GET under /api/chaos or, with a body, a POST. */
  send(path: string, body?: object): Promise<Response> {
    return fetch(`${this.url}/api/chaos${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${this.token}`,
        'content-type': 'application/json',
      },
      body: body && JSON.stringify(body),
    });
  }

  /** Likewise, and throws unless it succeeds. */
  async call<T>(path: string, body?: object): Promise<T> {
    const reply = await this.send(path, body);
    if (!reply.ok)
      throw new Error(
        `${path} answered ${reply.status}: ${
          (await reply.json()).error?.message
        }`,
      );
    return reply.json();
  }

  /** Waits until the catalog and the traces are in and the experiment is offered with its own load. */
  offered({
    service,
    fault,
    dependency,
    environment,
  }: OfferQuery): Promise<Experiment> {
    const query = new URLSearchParams({
      entityRef: service,
      ...(environment && { environment }),
    });
    return waitFor(
      `an offer of ${fault} on ${service}`,
      async () => {
        const { total } = await this.call<GapPage>(
          '/topology/gaps?kind=unmatched-name',
        );
        if (total > 0)
          throw new Error(`${total} services are not in the catalog yet.`);
        const { offers, unavailable, problem, forbidden } =
          await this.call<Offers>(`/experiments?${query}`);
        const offer = offers.find(
          ({ experiment }) =>
            experiment.fault.type === fault &&
            experiment.target.dependency === dependency,
        );
        if (offer?.experiment.workload.requests.length && !forbidden)
          return offer.experiment;
        throw new Error(
          problem ??
            forbidden ??
            unavailable.find(
              item =>
                item.faultType === fault && item.dependency === dependency,
            )?.reason ??
            'It has no load.',
        );
      },
      { intervalMs: 1000, timeoutMs: 100_000 },
    );
  }

  async startDrill(experiment: Experiment): Promise<string> {
    return (await this.call<DrillReport>('/drills', { experiment })).id;
  }

  async samples(id: string): Promise<Sample[]> {
    return (await this.call<{ items: Sample[] }>(`/drills/${id}/samples`))
      .items;
  }

  /** Waits for a report that meets a condition, or else for the drill's end. */
  until(
    id: string,
    condition: (report: DrillReport) => unknown = () => false,
    intervalMs = 500,
  ): Promise<DrillReport> {
    return waitFor(
      `drill ${id}`,
      async () => {
        const report = await this.call<DrillReport>(`/drills/${id}`);
        return (report.stage === 'done' || !!condition(report)) && report;
      },
      { intervalMs, timeoutMs: 900_000 },
    );
  }

  /** Waits until the runner has shown the fault to be live. Throws if the drill ends first. */
  async untilLive(id: string): Promise<void> {
    const report = await this.until(
      id,
      ({ stage, stageEndsAt }) => stage === 'inject' && stageEndsAt,
      200,
    );
    if (report.stage === 'done')
      throw new Error(
        `The drill ended before its fault was live. ${report.summary}`,
      );
  }

  async run(experiment: Experiment): Promise<DrillReport> {
    return this.until(await this.startDrill(experiment));
  }
}

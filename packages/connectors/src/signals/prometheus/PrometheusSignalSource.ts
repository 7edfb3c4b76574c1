import { Config } from '@backstage/config';
import { Check, Deployment, Reading } from '@faultline/plugin-chaos-common';
import {
  SignalRequest,
  Signals,
  SignalSource,
  SignalWatch,
} from '@faultline/plugin-chaos-node';
import {
  configError,
  HttpError,
  readChoice,
  readPositiveNumber,
} from '../../http';
import { PrometheusClient, readMatchers } from '../../prometheus';
import { freshnessCheck, SignalProblem } from '../freshnessCheck';
import { peerNames } from '../traffic/peerNames';
import { OwnQueries } from './OwnQueries';
import { PresetQueries } from './PresetQueries';
import { PresetName, PRESETS } from './presets';
import { QueueLagQuery } from './QueueLagQuery';
import { ScrapeQueries } from './ScrapeQueries';
import { Answers, Measurement, TrafficQueries } from './TrafficQueries';

const IDLE = { requestRate: 0, errorRate: null, p95Ms: null, p99Ms: null };
const OWN_KEYS = ['series', 'requestRate', 'failureRate', 'p95Ms', 'p99Ms'];

function readWindow(config: Config, interval: number): number {
  // The shortest window that always holds the two samples of a rate, with room for a late scrape.
  const seconds =
    readPositiveNumber(config, 'windowSeconds') ?? Math.max(5, 2.5 * interval);
  if (seconds < 2 * interval)
    throw configError(
      config,
      'windowSeconds',
      'must be at least twice scrapeIntervalSeconds',
    );
  return Math.ceil(seconds);
}

/** Reads every service in reach, and the faulted path, with one query. */
export class PrometheusSignalSource implements SignalSource {
  readonly lagSeconds: number;
  readonly windowSeconds: number;
  private readonly client: PrometheusClient;
  private readonly served: TrafficQueries;
  private readonly sent?: TrafficQueries;
  private readonly scrapes: ScrapeQueries;
  private readonly queueLag: QueueLagQuery;

  constructor(config: Config) {
    this.client = PrometheusClient.fromConfig(config);
    this.lagSeconds = readPositiveNumber(config, 'scrapeIntervalSeconds') ?? 15;
    this.windowSeconds = readWindow(config, this.lagSeconds);
    const options = {
      windowSeconds: this.windowSeconds,
      matchers: readMatchers(config),
    };
    const named = readChoice(
      config,
      'preset',
      Object.keys(PRESETS) as PresetName[],
    );
    const preset = named ?? 'opentelemetry';
    const isOwn = OWN_KEYS.some(key => config.has(`queries.${key}`));
    this.served = isOwn
      ? new OwnQueries('queries', config, options)
      : new PresetQueries(preset, 'server', config, options);
    if (config.has('queries.path'))
      this.sent = new OwnQueries('queries.path', config, options);
    else if (named || !isOwn)
      this.sent = new PresetQueries(preset, 'client', config, options);
    this.scrapes = new ScrapeQueries(config, options.matchers);
    this.queueLag = new QueueLagQuery(config, options);
  }

  async check(
    request: SignalRequest & { maxAgeSeconds: number },
    signal: AbortSignal,
  ): Promise<Check[]> {
    const { services, maxAgeSeconds } = request;
    let problems: SignalProblem[];
    try {
      const answers = await this.ask(request, signal);
      problems = services.flatMap(
        ({ deployment }) =>
          this.problemOf(answers, deployment, maxAgeSeconds) ?? [],
      );
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      problems = [error];
    }
    return [
      freshnessCheck(
        problems,
        `${
          this.client.label
        } has measured every service in reach within the last ${Math.min(
          maxAgeSeconds,
          this.windowSeconds,
        )} s.`,
      ),
    ];
  }

  watch(request: SignalRequest): SignalWatch {
    return { read: signal => this.read(request, signal) };
  }

  private async read(
    request: SignalRequest,
    signal: AbortSignal,
  ): Promise<Signals> {
    const answers = await this.ask(request, signal);
    const services = request.services.map(({ service, deployment }) => {
      const reading = this.toReading(this.measure(answers, deployment));
      return [
        service.id,
        reading && {
          ...reading,
          ...this.queueLag.measure(answers, deployment),
        },
      ];
    });
    const path = this.sent?.measure(answers, request.path?.from ?? []);
    return {
      services: Object.fromEntries(services),
      path: this.toReading(path ?? {}),
    };
  }

  private ask(
    { services, path }: SignalRequest,
    signal: AbortSignal,
  ): Promise<Answers> {
    const deployments = services.map(peer => peer.deployment);
    return this.client.instantAll(
      {
        ...this.served.queries(deployments),
        ...this.scrapes.queries(deployments),
        ...this.queueLag.queries(deployments),
        ...(path?.from.length &&
          this.sent?.queries(path.from, peerNames(path.to))),
      },
      signal,
    );
  }

  private measure(answers: Answers, deployment: Deployment): Measurement {
    const measurement = this.served.measure(answers, [deployment]);
    if (measurement.ageSeconds !== undefined) return measurement;
    // A scrape vouches only for silence: a rate without a live series is of replicas that are gone.
    const ageSeconds = this.scrapes.ageSeconds(answers, deployment);
    return {
      ageSeconds,
      reading: measurement.reading === undefined ? IDLE : undefined,
    };
  }

  private toReading({
    reading,
    ageSeconds = Infinity,
  }: Measurement): Reading | null {
    return reading && ageSeconds <= this.windowSeconds
      ? { ...reading, ageSeconds }
      : null;
  }

  private problemOf(
    answers: Answers,
    deployment: Deployment,
    maxAgeSeconds: number,
  ): SignalProblem | undefined {
    const { ageSeconds, reading, isEstablished } = this.measure(
      answers,
      deployment,
    );
    const { service } = deployment;
    if (ageSeconds === undefined) {
      return {
        problem: `${
          this.client.label
        } has no live series and no successful scrape for ${service}, looked for as ${this.served.labels.describe(
          deployment,
        )}.`,
        remedy:
          "Have Prometheus scrape it, or correct preset, labels, serviceName or matchers in the environment's signals.",
      };
    }
    if (ageSeconds > Math.min(maxAgeSeconds, this.windowSeconds)) {
      return {
        problem: `The newest sample of ${service} is ${Math.round(
          ageSeconds,
        )} s old.`,
        remedy: `Check that Prometheus still scrapes it, and every ${this.lagSeconds} s as scrapeIntervalSeconds says.`,
      };
    }
    if (reading === null) {
      return {
        problem: `The queries give NaN, an infinity or several series for ${service}.`,
        remedy: `Make each query give one finite series per service, as with sum by (${this.served.labels.kept.join(
          ', ',
        )}).`,
      };
    }
    if (!reading && isEstablished) {
      return {
        problem: `${service} has fewer than two samples in the last ${this.windowSeconds} s, too few for a rate.`,
        remedy:
          "Set scrapeIntervalSeconds in the environment's signals to Prometheus's real scrape interval.",
      };
    }
    return undefined;
  }
}

import { Config } from '@backstage/config';
import { readPositiveNumber } from '../../../http/configError';
import { PrometheusClient } from '../../prometheus/PrometheusClient';
import { readMatchers } from '../../../promql/promql';
import { Alert, AlertRequest, episodeId } from '../../../incidents/Alert';

/** Far below Prometheus's limit, so that one reply is parsed in a moment. */
const STEPS_PER_QUERY = 720;

/** The alerts that have fired, from the series that Prometheus writes about its own rules. */
export class AlertHistory {
  private readonly client: PrometheusClient;
  private readonly stepSeconds: number;
  private readonly query: string;

  constructor(config: Config) {
    this.client = PrometheusClient.fromConfig(config);
    this.stepSeconds = Math.ceil(
      readPositiveNumber(config, 'stepSeconds') ?? 60,
    );
    const matchers = readMatchers(config);
    const [began, firing] = [
      `ALERTS_FOR_STATE{${matchers}}`,
      `ALERTS{${['alertstate="firing"', ...matchers]}}`,
    ];
    const step = `[${this.stepSeconds}s]`;
    // The value is when the alert became active, which tells its episodes apart. Looking back over
    // the step also finds an alert that fired between two steps.
    this.query = `(${began} or max_over_time(${began}${step})) and ignoring (alertstate) (${firing} or max_over_time(${firing}${step}))`;
  }

  async list({ since, signal }: AlertRequest): Promise<Alert[]> {
    const { stepSeconds } = this;
    const stepMs = stepSeconds * 1000;
    const now = Date.now();
    const episodes = new Map<string, Alert>();
    for (let end = now; end > Number(since); end -= STEPS_PER_QUERY * stepMs) {
      const steps = Math.min(
        STEPS_PER_QUERY - 1,
        Math.floor((end - Number(since)) / stepMs),
      );
      const range = {
        start: new Date(end - steps * stepMs),
        end: new Date(end),
        stepSeconds,
      };
      const series = await this.client.range(this.query, range, signal);
      series.forEach(({ labels: { __name__, ...labels }, points }) => {
        const lastSeen = new Map(points.map(({ value, at }) => [value, at]));
        for (const [began, at] of lastSeen) {
          if (began === null) continue;
          const id = episodeId(labels, new Date(began * 1000));
          const open = episodes.get(id)?.open || at > now - stepMs / 2;
          episodes.set(id, {
            id,
            title: labels.alertname ?? '',
            at: new Date(began * 1000),
            open,
            labels,
          });
        }
      });
    }
    return [...episodes.values()];
  }
}

import { Config } from '@backstage/config';
import {
  AlertEpisode,
  AlertRecord,
  Deployment,
} from '@faultline/plugin-chaos-common';
import {
  AlertReader,
  AlertSearch,
  HeldAlert,
} from '@faultline/plugin-chaos-node';
import { AlertSurvey, readHeld } from './survey/AlertSurvey';
import { SilencePlan } from './survey/planSilences';
import { HttpClient } from '../../http/HttpClient';
import { labelIn, readMatchers } from '../../promql/promql';
import {
  PrometheusClient,
  PrometheusSeries,
} from '../prometheus/PrometheusClient';
import { ServiceLabels } from '../../promql/ServiceLabels';
import { readAlertRules } from '../prometheus/rules/readAlertRules';

const MAX_STEPS = 5000;

/** The unbroken stretches of a series, in epoch seconds. */
function stretchesOf(
  { points }: PrometheusSeries,
  stepSeconds: number,
): { since: number; until: number }[] {
  const stretches: { since: number; until: number }[] = [];
  for (const at of points.map(point => point.at / 1000)) {
    const last = stretches.at(-1);
    if (last && at - last.until < 1.5 * stepSeconds) last.until = at;
    else stretches.push({ since: at, until: at });
  }
  return stretches;
}

/** What alerted, and when: from Prometheus's history, which no silence touches, and from Alertmanager, which keeps none. */
export class AlertmanagerAlerts implements AlertReader {
  private readonly prometheus: HttpClient;
  private readonly alertmanager?: HttpClient;
  private readonly labels: ServiceLabels;
  private readonly matchers: string[];
  private readonly survey: AlertSurvey;
  /** A drill asks many times with one list of workloads. */
  private readonly plans = new WeakMap<Deployment[], Promise<SilencePlan>>();

  /** `prometheus` evaluates the rules. An alert's labels are as the `alertmanager` section says, or else as that one does. */
  constructor({
    prometheus,
    alertmanager,
  }: {
    prometheus: Config;
    alertmanager?: Config;
  }) {
    this.prometheus = HttpClient.fromConfig(prometheus, {
      service: 'Prometheus',
    });
    this.alertmanager =
      alertmanager &&
      HttpClient.fromConfig(alertmanager, { service: 'Alertmanager' });
    this.labels = ServiceLabels.fromConfig(alertmanager ?? prometheus);
    this.matchers = alertmanager ? readMatchers(alertmanager) : [];
    this.survey = new AlertSurvey({ prometheus, alertmanager });
  }

  /** What Alertmanager holds now, silenced or not. Undefined where there is none. */
  async held(
    deployments: Deployment[],
    signal: AbortSignal,
  ): Promise<HeldAlert[] | undefined> {
    const { alertmanager } = this;
    if (!alertmanager) return undefined;
    const plan = await this.planFor(deployments, signal);
    const replies = await Promise.all(
      this.selectors(deployments, plan).map(selector =>
        readHeld(alertmanager, [selector, ...this.matchers], signal),
      ),
    );
    const alerts = new Map(
      replies.flat().map(alert => [JSON.stringify(alert.labels), alert]),
    );
    return [...alerts.values()].flatMap(({ labels, startsAt }) => {
      const service =
        this.serviceOf(labels, deployments) ?? plan.serviceOf(labels);
      const since = Date.parse(startsAt) / 1000;
      return service
        ? [
            {
              name: labels.alertname,
              service,
              since,
              seenAt: Date.now() / 1000,
            },
          ]
        : [];
    });
  }

  async record(
    { deployments, start, end, held }: AlertSearch,
    signal: AbortSignal,
  ): Promise<AlertRecord> {
    const stepSeconds =
      Math.ceil((end.getTime() - start.getTime()) / 1000 / MAX_STEPS) || 1;
    const plan = await this.planFor(deployments, signal);
    const [history, rules] = await Promise.all([
      new PrometheusClient(this.prometheus).range(
        this.selectors(deployments, plan)
          .map(selector => `ALERTS{${selector}}`)
          .join(' or '),
        { start, end, stepSeconds },
        signal,
      ),
      readAlertRules(this.prometheus, signal),
    ]);
    const isSame = (a: Pick<HeldAlert, 'name' | 'service'>) => (b: typeof a) =>
      a.name === b.name && a.service === b.service;
    const episodes = history.flatMap((series): AlertEpisode[] => {
      const { alertname: name, alertstate } = series.labels;
      const service =
        this.serviceOf(series.labels, deployments) ??
        plan.serviceOf(series.labels);
      if (!service) return [];
      return stretchesOf(series, stepSeconds).map(stretch => ({
        name,
        service,
        state: alertstate === 'firing' ? 'firing' : 'pending',
        ...stretch,
        reachedAlertmanager: held?.some(isSame({ name, service })) ?? null,
      }));
    });
    // Rules that are evaluated elsewhere show in Alertmanager alone.
    const others = (held ?? []).filter(
      alert =>
        !episodes.some(each => each.state === 'firing' && isSame(alert)(each)),
    );
    return {
      episodes: [
        ...episodes,
        ...others.map(({ seenAt, ...alert }) => ({
          ...alert,
          state: 'firing' as const,
          until: seenAt,
          reachedAlertmanager: true,
        })),
      ],
      rules,
      end: end.getTime() / 1000,
    };
  }

  private planFor(
    deployments: Deployment[],
    signal: AbortSignal,
  ): Promise<SilencePlan> {
    if (!this.plans.has(deployments))
      this.plans.set(deployments, this.survey.plan(deployments, signal));
    return this.plans.get(deployments)!;
  }

  /** For the alerts with the configured labels, and for those that were found to have others. */
  private selectors(
    deployments: Deployment[],
    { preview }: SilencePlan,
  ): string[] {
    const found = preview.silenced.map(({ name }) => name);
    return [
      this.selector(deployments),
      ...(found.length > 0 ? [labelIn('alertname', found)] : []),
    ];
  }

  private selector(deployments: Deployment[]): string {
    const { namespace } = this.labels.names;
    return namespace
      ? labelIn(
          namespace,
          deployments.map(each => each.namespace),
        )
      : this.labels.matchers(deployments)[0];
  }

  /** Alerts about Kubernetes objects name a workload by its kind, or one of its pods. */
  private serviceOf(
    labels: Record<string, string>,
    deployments: Deployment[],
  ): string | undefined {
    const { namespace = 'namespace' } = this.labels.names;
    return (
      deployments.find(each => this.labels.belongsTo(labels, each)) ??
      deployments.find(
        each =>
          labels[namespace] === each.namespace &&
          (labels[each.kind.toLowerCase()] === each.name ||
            each.replicas.some(({ name }) => name === labels.pod)),
      )
    )?.service;
  }
}

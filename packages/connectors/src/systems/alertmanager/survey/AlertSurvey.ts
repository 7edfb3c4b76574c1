import { Config } from '@backstage/config';
import { Deployment } from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { HttpClient } from '../../../http/HttpClient';
import { readLabelValues, readMatchers } from '../../../promql/promql';
import { ServiceLabels } from '../../../promql/ServiceLabels';
import { Labels } from '../Matcher';
import { planSilences, SilencePlan } from './planSilences';
import { ReachNames } from './ReachNames';
import { surveyRules } from './surveyRules';

const TIMEOUT_MS = 5000;

const heldSchema = z.array(
  z.object({
    labels: z.record(z.string(), z.string()),
    startsAt: z.iso.datetime({ offset: true }),
  }),
);

/** The alerts that Alertmanager holds now, silenced or not. */
export async function readHeld(
  alertmanager: HttpClient,
  filter: string[],
  signal: AbortSignal,
): Promise<z.infer<typeof heldSchema>> {
  const reply = await alertmanager.json('/api/v2/alerts', {
    query: { filter, silenced: 'true', inhibited: 'true' },
    signal,
  });
  const alerts = heldSchema.safeParse(reply).data;
  if (!alerts) throw alertmanager.unexpectedReply('lists no alerts');
  return alerts;
}

/** Finds the labels that the alerts about some workloads really carry. */
export class AlertSurvey {
  private readonly alertmanager?: HttpClient;
  private readonly prometheus?: HttpClient;
  private readonly labels: ServiceLabels;
  private readonly required: Labels;
  private readonly filter: string[];
  private readonly seriesMatchers: Labels;

  /** `prometheus` evaluates the rules. At least one section must be given. */
  constructor({
    alertmanager,
    prometheus,
  }: {
    alertmanager?: Config;
    prometheus?: Config;
  }) {
    this.alertmanager =
      alertmanager &&
      HttpClient.fromConfig(alertmanager, { service: 'Alertmanager' });
    this.prometheus =
      prometheus &&
      HttpClient.fromConfig(prometheus, { service: 'Prometheus' });
    this.labels = ServiceLabels.fromConfig((alertmanager ?? prometheus)!);
    this.required = alertmanager ? readLabelValues(alertmanager) : {};
    this.filter = alertmanager ? readMatchers(alertmanager) : [];
    this.seriesMatchers = prometheus ? readLabelValues(prometheus) : {};
  }

  /** A server that does not answer narrows the plan, and is named in its doubts. */
  async plan(
    deployments: Deployment[],
    outer: AbortSignal,
  ): Promise<SilencePlan> {
    const names = new ReachNames(deployments, this.labels);
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const signal = AbortSignal.any([outer, timeout]);
    const doubts: string[] = [];
    const doubt =
      (what: string) =>
      (error: Error): undefined => {
        outer.throwIfAborted();
        const cause = timeout.aborted
          ? `No answer came within ${TIMEOUT_MS / 1000} s.`
          : error.message;
        doubts.push(
          `${what} could not be read, so some alerts about the reach may page. ${cause}`,
        );
        return undefined;
      };
    const [survey, held = []] = await Promise.all([
      this.prometheus &&
        surveyRules(this.prometheus, names, signal).catch(
          doubt('The alert rules'),
        ),
      this.alertmanager &&
        readHeld(this.alertmanager, this.filter, signal).catch(
          doubt("Alertmanager's alerts"),
        ),
    ]);
    const { required, seriesMatchers } = this;
    const plan = planSilences({
      names,
      required,
      seriesMatchers,
      survey,
      held: held.map(({ labels }) => labels),
    });
    plan.preview.doubts.push(...doubts);
    return plan;
  }
}

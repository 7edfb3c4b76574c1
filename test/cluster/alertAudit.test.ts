import { randomUUID } from 'node:crypto';
import { ConfigReader } from '@backstage/config';
import {
  AlertmanagerSilences,
  AlertmanagerAlerts,
  PrometheusClient,
  proposeRule,
} from '@faultline/connectors';
import { auditAlerts, Harm } from '@faultline/core';
import { Deployment } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { parse } from 'yaml';
import { describeOnFullLab, labUrls } from '../support/lab';
import { remoteWrite } from '../support/remoteWrite';

describeOnFullLab('the alert audit', () => {
  it('times a real alert under our own silence, and proposes a rule for the errors that it misses', async () => {
    const urls = labUrls();
    const prometheus = new ConfigReader({
      url: urls.prometheus,
      scrapeIntervalSeconds: 1,
    });
    const alertmanager = new ConfigReader({ url: urls.alertmanager });
    const namespace = `audit-${randomUUID().slice(0, 8)}`;
    // The lab's rule fires above 5%.
    const failing = { loud: 50, faint: 4 };
    const deployments = Object.keys(failing).map(
      name =>
        ({
          service: name,
          name,
          namespace,
          kind: 'Deployment',
          replicas: [],
          hosts: [],
        } as unknown as Deployment),
    );
    const signal = AbortSignal.timeout(100_000);
    const start = new Date();
    const sendTraffic = () => {
      const timestamp = Date.now();
      const seconds = (timestamp - start.getTime()) / 1000;
      const series = Object.entries(failing).flatMap(([service, percent]) =>
        Object.entries({ 500: percent, 200: 100 - percent }).map(
          ([status, rate]) => ({
            labels: {
              __name__: 'http_server_request_duration_seconds_count',
              http_response_status_code: status,
              namespace,
              service,
            },
            samples: [{ timestamp, value: rate * seconds }],
          }),
        ),
      );
      return remoteWrite(urls.prometheus, series);
    };
    const silences = AlertmanagerSilences.fromConfig(alertmanager, prometheus);
    const silenceId = await silences.silence(
      {
        drillId: randomUUID(),
        services: deployments.map(deployment => ({
          deployment,
          service: { id: deployment.name, annotations: {} },
        })),
        endsAt: new Date(Date.now() + 120_000),
        createdBy: 'test',
      },
      signal,
    );

    const source = new AlertmanagerAlerts({ prometheus, alertmanager });
    const record = await waitFor(
      'the alert in Prometheus and Alertmanager',
      async () => {
        await sendTraffic();
        const held = await source.held(deployments, signal);
        const now = await source.record(
          { deployments, start, end: new Date(), held: [] },
          signal,
        );
        const isFiring = now.episodes.some(({ state }) => state === 'firing');
        return (
          isFiring &&
          held!.length > 0 &&
          source.record({ deployments, start, end: new Date(), held }, signal)
        );
      },
      { intervalMs: 500, timeoutMs: 90_000 },
    );
    const unsilenced = await fetch(
      `${urls.alertmanager}/api/v2/alerts?silenced=false&filter=namespace="${namespace}"`,
    );
    expect(await unsilenced.json()).toEqual([]);
    await silences.lift(silenceId, signal);

    const harm: Harm = {
      users: { seconds: 60, kind: 'errors' },
      services: new Map([
        ['loud', 'errors'],
        ['faint', 'errors'],
      ]),
    };
    const injectedAt = start.getTime() / 1000;
    const audit = auditAlerts(record, harm, injectedAt);
    expect(audit).toMatchObject({
      verdict: 'alerted',
      neededSeconds: 25,
      alerts: [
        {
          name: 'HighErrorRate',
          service: 'loud',
          judgement: 'right',
          reachedAlertmanager: true,
        },
      ],
      services: [{ judgement: 'right' }, { judgement: 'missing' }],
    });
    const pending = record.episodes.find(({ state }) => state === 'pending')!;
    expect(injectedAt + audit.secondsToFirstAlert!).toBeGreaterThan(
      pending.until,
    );

    const matchesOf = (kind: 'errors' | 'latency' | 'down') => {
      const { yaml } = proposeRule(prometheus, {
        deployment: deployments[1],
        kind,
        hypothesis: { minSuccessRate: 0.98 },
      });
      return PrometheusClient.fromConfig(prometheus).instant(
        parse(yaml)[0].expr,
      );
    };
    await sendTraffic();
    expect(await matchesOf('errors')).toMatchObject([
      { labels: { namespace, service: 'faint' } },
    ]);
    expect([await matchesOf('latency'), await matchesOf('down')]).toEqual([
      [],
      [],
    ]);
  }, 120_000);
});

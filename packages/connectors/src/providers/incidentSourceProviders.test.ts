import { ConfigReader } from '@backstage/config';
import { describeWith, sharedPath } from '@faultline/test-support';
import { readFileSync } from 'node:fs';
import { standIn } from '../__testUtils__/standIn';
import { incidentSourceProviders } from './incidentSourceProviders';

const DAY = 86_400_000;
const NOW = Math.floor(Date.now() / 1000) * 1000;
const ago = ms => new Date(NOW - ms).toISOString();
const service = (id, annotations = {}) => ({ id, annotations });
const many = (count, make) =>
  Array.from({ length: count }, (_, index) => make(index));
const refuse = (response, status = 400) => response.writeHead(status).end();

async function read(
  type,
  answer,
  { config = {}, services = [], since = ago(30 * DAY) } = {},
) {
  const { url, requests } = await standIn(answer);
  const source = incidentSourceProviders
    .find(provider => provider.type === type)
    .create({
      name: type,
      config: new ConfigReader({
        url,
        token: 'MARKER',
        cloudId: 'site',
        ...config,
      }),
    });
  const result = await source.read(
    { since: new Date(since), services },
    new AbortController().signal,
  );
  const summary = result.incidents.map(
    each => `${each.service} ${each.type} ${each.severity}`,
  );
  return { ...result, summary, requests };
}

describe('PagerDuty', () => {
  const incident = (id, more = {}) => ({
    id: String(id),
    title: 'High latency',
    status: 'resolved',
    created_at: ago(DAY),
    urgency: 'high',
    service: { id: 'P1', summary: 'Cart API' },
    ...more,
  });
  const api =
    incidents =>
    ({ path, query, headers }, response) => {
      if (
        headers.authorization !== 'Token token=MARKER' ||
        !headers.accept.includes('version=2')
      )
        return refuse(response, 401);
      if (path === '/services')
        return { services: query.get('query') === 'key' ? [{ id: 'P2' }] : [] };
      const [since, until] = [query.get('since'), query.get('until')];
      const offset = Number(query.get('offset'));
      const end = offset + Number(query.get('limit'));
      if (
        end > 10_000 ||
        end - offset > 100 ||
        Date.parse(until) - Date.parse(since) > 183 * DAY
      )
        return refuse(response);
      const found = incidents.filter(
        each => each.created_at >= since && each.created_at <= until,
      );
      return { incidents: found.slice(offset, end), more: end < found.length };
    };

  it('reads a year, and past the cap of 10,000, each incident once', async () => {
    const burst = many(10_250, index =>
      incident(index, {
        created_at: ago(10 * DAY - Math.floor(index / 7) * 1000),
      }),
    );
    const all = [incident('old', { created_at: ago(300 * DAY) }), ...burst];
    const { incidents } = await read('pagerduty', api(all), {
      since: ago(365 * DAY),
    });
    expect(incidents.map(each => each.id)).toEqual(all.map(each => each.id));
  });

  it('maps by annotations, priority and configuration, and skips merged incidents', async () => {
    const { summary, incidents, warnings } = await read(
      'pagerduty',
      api([
        incident(1, { priority: { summary: 'P1' }, status: 'acknowledged' }),
        incident(2, {
          service: { id: 'P2' },
          priority: { summary: 'Red' },
          title: 'OOMKilled',
        }),
        incident(3, {
          service: { id: 'P3', summary: 'Ad Server' },
          priority: { summary: 'Mauve' },
          urgency: 'low',
        }),
        incident(4, { resolve_reason: { type: 'merge_resolve_reason' } }),
        incident(5, { title: 'Faultline drill 17: errors' }),
      ]),
      {
        config: {
          account: 'eu',
          mapping: {
            severities: { red: 'critical' },
            types: { oom: 'memory' },
            services: { 'Ad Server': 'ads' },
          },
        },
        services: [
          service('cart', { 'pagerduty.com/service-id': 'P1' }),
          service('other', {
            'pagerduty.com/service-id': 'P1',
            'pagerduty.com/account': 'us',
          }),
          service('web', { 'pagerduty.com/integration-key': 'key' }),
          service('lost', { 'pagerduty.com/integration-key': 'gone' }),
        ],
      },
    );
    expect(summary).toEqual([
      'cart latency critical',
      'web memory critical',
      'ads latency low',
    ]);
    expect(incidents.map(each => each.open)).toEqual([true, false, false]);
    expect(warnings).toEqual([
      expect.stringContaining('integration key of lost'),
      expect.stringContaining('"Mauve"'),
      'Left out as merged into another incident: 1 alert.',
      'Left out as raised or silenced by a drill: 1 alert.',
    ]);
  });

  it('waits as long as the rate limit asks', async () => {
    const times = [];
    const { incidents } = await read('pagerduty', (request, response) =>
      times.push(performance.now()) === 1
        ? response.writeHead(429, { 'ratelimit-reset': '0.3' }).end()
        : api([incident(1)])(request, response),
    );
    expect(incidents).toHaveLength(1);
    expect(times[1] - times[0]).toBeGreaterThan(290);
  });

  it('throws rather than give half a list, and reports an item that it cannot read', async () => {
    const all = api(many(150, incident));
    await expect(
      read('pagerduty', (request, response) =>
        request.query.get('offset') === '0'
          ? all(request, response)
          : refuse(response, 500),
      ),
    ).rejects.toThrow('HTTP 500');
    const { warnings } = await read('pagerduty', () => ({
      incidents: [incident('X', { created_at: 'soon' })],
    }));
    expect(warnings).toEqual([
      'Item X is skipped: its created_at cannot be read.',
    ]);
  });
});

describe('Opsgenie', () => {
  it('pages on its own host, and attributes alerts by selectors and tags', async () => {
    const elsewhere = await standIn(() => ({}));
    const alert = (id, tags) => ({
      id: String(id),
      message: 'Timed out',
      createdAt: ago(DAY),
      priority: 'P3',
      status: 'open',
      tags,
    });
    const all = [
      ...many(120, index => alert(index, ['service:ads'])),
      alert('a', ['Cart']),
      alert('b', []),
      alert('c', ['service:ads', 'env:test']),
    ];
    const { summary, warnings } = await read(
      'opsgenie',
      ({ query, headers }, response) => {
        if (headers.authorization !== 'GenieKey MARKER')
          return refuse(response, 401);
        const [, since, selector] =
          /^createdAt >= (\d+)(?: AND \((.*)\))?$/.exec(query.get('query'));
        if (selector)
          return selector === 'teams: web'
            ? { data: [alert('b', [])] }
            : refuse(response, 422);
        const found = all.filter(each => Date.parse(each.createdAt) >= since);
        const offset = Number(query.get('offset'));
        return {
          data: found.slice(offset, offset + 100),
          paging: offset + 100 < found.length ? { next: elsewhere.url } : {},
        };
      },
      {
        config: { mapping: { ignore: { env: ['test'] } } },
        services: Object.entries({
          cart: 'tag:"cart"',
          web: 'teams: web',
          broken: 'tag:(',
        }).map(([id, selector]) =>
          service(id, { 'opsgenie.com/component-selector': selector }),
        ),
      },
    );
    expect(summary).toEqual([
      ...many(120, () => 'ads timeout medium'),
      'cart timeout medium',
      'web timeout medium',
    ]);
    expect(warnings).toEqual([
      expect.stringContaining('of broken is not a valid search'),
      'Left out by mapping.ignore: 1 alert.',
    ]);
    expect(elsewhere.requests).toEqual([]);
  });
});

describe.each([
  ['opsgenie', '/v2/alerts', 'limit'],
  ['jira-service-management', '/jsm/ops/api/site/v1/alerts', 'size'],
  ['compass', '/compass/cloud/site/ops/v1/alerts', 'size'],
])('the alerts of %s', (type, base, limit) => {
  const isOpsgenie = type === 'opsgenie';
  const alert = (id, more = {}) => ({
    id,
    message: 'Slow',
    createdAt: ago(DAY),
    priority: 'P2',
    status: 'closed',
    tags: [],
    ...more,
  });

  it('are paged through, and fetched singly where the list names no service', async () => {
    const all = [
      ...many(101, index => alert(`t${index}`, { tags: ['service:ads'] })),
      alert('entity'),
      alert('first', { alias: 'same' }),
      alert('second', { alias: 'same' }),
      alert('deleted'),
    ];
    const singles = { entity: ['web', {}], second: ['', { service: 'cart' }] };
    const { summary, warnings, requests } = await read(
      type,
      ({ path, query }, response) => {
        if (path === base) {
          const end = Number(query.get('offset')) + Number(query.get(limit));
          const items = all.slice(Number(query.get('offset')), end);
          const next = end < all.length ? { next: 'more' } : {};
          return isOpsgenie
            ? { data: items, paging: next }
            : { values: items, links: next };
        }
        const [entity, details] = singles[path.slice(base.length + 1)] ?? [];
        if (!details) return refuse(response, 404);
        return isOpsgenie
          ? { data: { entity, details } }
          : { entity, extraProperties: details };
      },
    );
    expect(summary).toEqual(
      [...many(101, () => 'ads'), 'web', 'cart', 'cart'].map(
        name => `${name} latency high`,
      ),
    );
    expect(warnings).toEqual([
      expect.stringContaining('1 alert names no service'),
    ]);
    expect(requests).toHaveLength(5);
  });
});

describe('Grafana IRM', () => {
  it('follows the cursor back to the first day, and leaves out drills', async () => {
    const incident = (incidentID, days, more = {}) => ({
      incidentID,
      title: 'Errors',
      createdTime: ago(days * DAY),
      incidentStart: '',
      status: 'resolved',
      severityLabel: 'Major',
      labels: [{ key: 'service_name', label: 'cart' }],
      ...more,
    });
    const labels = ['ads', 'web'].map(name => ({
      key: 'tags',
      label: `service:${name}`,
    }));
    const pages = [
      [
        incident('4', 1, { status: 'active', labels }),
        incident('3', 2, { isDrill: true }),
      ],
      [incident('2', 3, { incidentStart: ago(4 * DAY) }), incident('1', 40)],
    ];
    const { incidents, warnings, requests } = await read(
      'grafana-irm',
      ({ body }) => {
        const page = Number(JSON.parse(body).cursor?.nextValue ?? 0);
        return {
          incidentPreviews: pages[page],
          cursor: { nextValue: `${page + 1}`, hasMore: true },
        };
      },
    );
    expect(incidents).toMatchObject([
      { service: 'ads', severity: 'high', open: true },
      { service: 'web', type: 'error' },
      { service: 'cart', at: ago(4 * DAY), open: false },
    ]);
    expect(warnings).toEqual([expect.stringContaining('drill: 1 alert')]);
    expect(requests).toMatchObject(
      many(2, () => ({
        method: 'POST',
        path: expect.stringMatching(
          /\/IncidentsService\.QueryIncidentPreviews$/,
        ),
        headers: { authorization: 'Bearer MARKER' },
      })),
    );
  });
});

describe('Grafana OnCall', () => {
  it('stops at the last page, and prefers labels to the payload', async () => {
    const group = index => ({
      id: `G${index}`,
      title: '5xx',
      state: 'firing',
      created_at: ago(DAY),
      labels: index
        ? []
        : [{ key: { name: 'service_name' }, value: { name: 'web' } }],
      last_alert: {
        payload: { commonLabels: { app: 'cart', severity: 'critical' } },
      },
    });
    const all = many(130, group);
    const { summary, requests } = await read(
      'grafana-oncall',
      ({ path, query, headers }, response) => {
        if (
          path !== '/api/v1/alert_groups/' ||
          /[Z.]/.test(query.get('started_at'))
        )
          return refuse(response);
        return query.get('page') === '1' && headers.authorization === 'MARKER'
          ? { results: all.slice(0, 100), next: 'page 2' }
          : { results: all.slice(100), next: null };
      },
      { config: { grafanaUrl: 'http://127.0.0.1' } },
    );
    expect(summary).toEqual([
      'web error critical',
      ...many(129, () => 'cart error critical'),
    ]);
    expect(requests.map(each => each.headers['x-grafana-url'])).toEqual(
      many(2, () => 'http://127.0.0.1'),
    );
  });
});

describe('Alertmanager', () => {
  const alert = (labels, startedAgo = DAY, silencedBy = []) => ({
    labels: { alertname: 'HighErrors', severity: 'warning', ...labels },
    startsAt: ago(startedAgo),
    status: { state: 'active', silencedBy },
  });
  const silence = (id, comment) => ({
    id,
    comment,
    startsAt: ago(3_600_000),
    endsAt: ago(3_000_000),
    matchers: [{ name: 'service', value: 'cart|web\\.v2', isRegex: true }],
  });
  const api =
    alerts =>
    ({ path }) =>
      path.endsWith('silences')
        ? [silence('ours', 'Faultline drill d1'), silence('theirs', 'Upgrade')]
        : alerts;

  it('never counts what a drill caused or silenced', async () => {
    const { incidents, warnings } = await read(
      'alertmanager',
      api([
        alert({ service: 'silenced' }, DAY, ['ours']),
        alert({ service: 'labelled', faultline_drill: 'd1' }),
        alert({ service: 'web.v2' }, 3_300_000),
        alert({ service: 'cart' }, 2_900_000),
        alert({ service: 'cart' }, 60_000),
        alert({ service: 'web' }, 3_300_000),
        alert({ service: 'upgraded' }, DAY, ['theirs']),
      ]),
    );
    expect(incidents.map(each => each.service)).toEqual([
      'cart',
      'web',
      'upgraded',
    ]);
    expect(warnings).toEqual([
      expect.stringContaining('keeps no history'),
      'Left out as raised or silenced by a drill: 4 alerts.',
    ]);
  });

  const exporter = {
    service: 'mon-kube-state-metrics',
    job: 'kube-state-metrics',
  };
  it.each([
    [
      { ...exporter, pod: 'gate-6b7c9d5f44-q2w8z', container: 'istio-proxy' },
      'gate',
    ],
    [
      {
        ...exporter,
        statefulset: 'seats',
        pod: 'mon-kube-state-metrics-6b7c9d5f44-q2w8z',
      },
      'seats',
    ],
    [{ service: 'mon-kubelet', job: 'kubelet', pod: 'seats-2' }, 'seats'],
    [
      {
        alertname: 'KubeDeploymentReplicasMismatch',
        service: 'ksm',
        deployment: 'gate',
      },
      'gate',
    ],
    [
      { service: 'ingress-nginx-controller-metrics', exported_service: 'gate' },
      'gate',
    ],
    [{ job: 'blackbox', instance: 'http://gate.hall.svc/health' }, 'gate'],
    [{ job: 'envoy-stats', app: 'web', destination_workload: 'gate' }, 'gate'],
    [
      { service: 'gate', deployment: 'blue', pod: 'web-6b7c9d5f44-q2w8z' },
      'gate',
    ],
    [{ service: 'pdf-exporter' }, 'pdf-exporter'],
    [
      { service: 'pdf-exporter', container: 'app', job: 'pods' },
      'pdf-exporter',
    ],
    [{ service: 'sql-exporter', statefulset: 'seats' }, 'seats'],
    [{ service: 'gate', exported_service: 'pdf-exporter' }, 'pdf-exporter'],
    [{ service: 'otel-collector' }, 'otel-collector'],
    [{ service: 'otel-collector', exported_job: 'gate' }, 'gate'],
    [{ service: 'ingress-nginx', container: 'controller' }, 'ingress-nginx'],
    [{ service: 'hotel-collection', deployment: 'blue' }, 'hotel-collection'],
    [{ job: 'node-exporter', container: 'node-exporter' }, undefined],
  ])('books %j to %s', async (labels, name) => {
    const { incidents } = await read('alertmanager', api([alert(labels)]));
    expect(incidents[0]?.service).toBe(name);
  });

  it("uses the Prometheus plugin's annotations", async () => {
    const { incidents } = await read(
      'alertmanager',
      api([
        alert({ team: 'pay' }),
        alert({ service: 'cart' }),
        alert({ job: 'node' }),
      ]),
      {
        services: [
          service('cart'),
          service('payment', {
            'prometheus.io/alert': 'all',
            'prometheus.io/labels': 'team=pay',
          }),
          service('web', { 'prometheus.io/alert': 'Down, HighErrors' }),
        ],
      },
    );
    expect(incidents.map(each => each.service)).toEqual([
      'payment',
      'web',
      'cart',
      'web',
    ]);
  });

  it('reads the episodes that have ended from Prometheus, under the same ids each time', async () => {
    const history = await standIn(({ query }) => {
      const [start, end, step] = ['start', 'end', 'step'].map(name =>
        Number(query.get(name)),
      );
      const began = [NOW / 1000 - 100_000, NOW / 1000 - 600];
      const values = many(
        Math.round((end - start) / step) + 1,
        index => start + index * step,
      ).flatMap(at =>
        began
          .filter(time => at >= time && at < time + 20_000)
          .map(time => [at, String(time)]),
      );
      const result = [
        { metric: { alertname: 'Slow', service: 'cart' }, values },
      ];
      return { status: 'success', data: { resultType: 'matrix', result } };
    });
    const options = {
      config: { history: { url: history.url } },
      since: ago(2 * DAY),
    };
    const { incidents } = await read('alertmanager', api([]), options);
    expect(incidents).toMatchObject([
      { at: ago(600_000), type: 'latency', open: true },
      { at: ago(100_000_000), open: false },
    ]);
    expect((await read('alertmanager', api([]), options)).incidents).toEqual(
      incidents,
    );
  });
});

it.each(
  incidentSourceProviders
    .map(({ type }) => type)
    .filter(type => type !== 'csv'),
)(
  '%s refuses a reply of another shape, and keeps its token secret',
  async type => {
    await expect(read(type, () => ({ hello: 1 }))).rejects.toThrow(
      'is not what',
    );
    await expect(
      read(type, ({ headers }, response) =>
        response.writeHead(401).end(headers.authorization),
      ),
    ).rejects.toThrow(/^(?!.*MARKER).*HTTP 401/);
  },
);

it('names the field of a bad mapping', async () => {
  const config = { mapping: { severities: { red: 'dire' } } };
  await expect(read('opsgenie', () => ({}), { config })).rejects.toThrow(
    "'mapping.severities.red'",
  );
});

describeWith({ shared: true }, "ChaosRank's mock replies", () => {
  it.each([
    [
      'pagerduty',
      'pagerduty_incidents',
      [
        'payment-service latency high',
        'cart-service error high',
        'auth-service timeout low',
      ],
    ],
    [
      'opsgenie',
      'opsgenie_alerts',
      [
        'payment-service latency critical',
        'cart-service error high',
        'storage-service other low',
      ],
    ],
    [
      'grafana-oncall',
      'grafana_oncall_alerts',
      ['payment-service latency critical', 'cart-service error medium'],
    ],
    [
      'alertmanager',
      'alertmanager_alerts',
      [
        'payment-service latency medium',
        'cart-service error critical',
        'auth-service timeout high',
      ],
    ],
  ])('are read from %s', async (type, file, expected) => {
    const reply = JSON.parse(
      readFileSync(sharedPath('data/ranking/alerting', `${file}.json`), 'utf8'),
    );
    const { summary, warnings } = await read(type, () => reply, {
      since: '2026-02-01T00:00:00Z',
    });
    expect(summary).toEqual(expected);
    expect(warnings).toContainEqual(
      expect.stringContaining('1 alert names no service'),
    );
  });
});

import { AlertEpisode, AlertRule } from '@faultline/plugin-chaos-common';
import { Harm } from './Harm';
import { auditAlerts } from './auditAlerts';

const INJECTED = 100;
const RULES = [
  { name: 'Watchdog', query: 'vector(1)', neededSeconds: 1 },
  {
    name: 'Failing',
    query: 'rate(requests{code=~"5.."}[1m]) > 1',
    neededSeconds: 30,
  },
  { name: 'Slow', query: 'histogram_quantile(0.9, x) > 1', neededSeconds: 600 },
];

function episode(
  state: AlertEpisode['state'],
  since: number,
  until: number,
  more = {},
): AlertEpisode {
  return {
    name: 'Failing',
    service: 'web',
    state,
    since,
    until,
    reachedAlertmanager: true,
    ...more,
  };
}

function audit(
  episodes: AlertEpisode[],
  seconds: number,
  rules: AlertRule[] = RULES,
) {
  const services: Harm['services'] = new Map([
    ['web', 'errors'],
    ['api', 'errors'],
    ['ads', undefined],
    ['db', undefined],
  ]);
  const users = seconds ? { seconds, kind: 'errors' as const } : undefined;
  return auditAlerts(
    { episodes, rules, end: 200 },
    { users, services },
    INJECTED,
  );
}

describe('auditAlerts', () => {
  it('counts from the injection to firing, and judges each service', () => {
    const result = audit(
      [
        episode('pending', 105, 119),
        episode('firing', 120, 150),
        episode('firing', 130, 140, { service: 'ads' }),
      ],
      40,
    );
    expect(result).toMatchObject({
      verdict: 'alerted',
      secondsToFirstAlert: 20,
    });
    expect(result.services.map(each => each.judgement)).toEqual([
      'right',
      'missing',
      'false',
      'quiet',
    ]);
  });

  it.each<[string, AlertEpisode[], number, string]>([
    ['long harm without an alert', [], 40, 'missed'],
    ['harm shorter than the rule for errors needs', [], 20, 'too-short'],
    [
      'an alert that went pending and gave up',
      [episode('pending', 105, 110)],
      40,
      'missed',
    ],
    [
      'an alert that is pending at the end',
      [episode('pending', 105, 200)],
      40,
      'too-short',
    ],
    [
      'a slower rule that had noticed',
      [episode('pending', 105, 140, { name: 'Slow' })],
      40,
      'too-short',
    ],
    [
      'an alert that was firing before',
      [episode('firing', 100, 150)],
      40,
      'unknown',
    ],
    [
      'one that ended and fired anew',
      [episode('firing', 100, 103), episode('firing', 125, 150)],
      40,
      'alerted',
    ],
    [
      'one that was firing for an unhurt service',
      [episode('firing', 90, 200, { service: 'ads' })],
      40,
      'missed',
    ],
    ['unhurt users', [], 0, 'unharmed'],
  ])('judges %s', (_, episodes, seconds, verdict) => {
    expect(audit(episodes, seconds).verdict).toBe(verdict);
  });

  it('says when no rule watches that kind of harm', () => {
    expect(audit([], 20, RULES.slice(0, 1)).message).toBe(
      'Users were hurt for 20 s, and no alert fired: no rule watches errors.',
    );
  });
});

import { Fix } from '@faultline/plugin-chaos-common';
import lodash from 'lodash';
import { Change, Field } from './Change';
import { NoPlan } from './files/NoPlan';
import { meshChangeOf } from './meshChangeOf';

const NODE = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';

function atLeast(key: string, least: number, scope?: Field['scope']): Field {
  return {
    scope,
    key,
    next(present) {
      if (lodash.isNil(present) || present === '') return least;
      if (Number.isNaN(Number(present)))
        throw new NoPlan(
          `The value of ${key} is not a number in the file, so it is filled in from elsewhere.`,
        );
      return Number(present) >= least ? present : least;
    },
  };
}

function spread({ over, selector }: Extract<Fix, { type: 'spread' }>): Field {
  return {
    scope: 'pod',
    key: 'topologySpreadConstraints',
    next(present) {
      const constraints: unknown[] = Array.isArray(present) ? present : [];
      // Any constraint ends the scheduler's own spreading over nodes, so zones need both.
      const missing = (over === 'zones' ? [ZONE, NODE] : [NODE]).filter(
        topologyKey => !lodash.some(constraints, { topologyKey }),
      );
      if (!missing.includes(over === 'zones' ? ZONE : NODE)) return present;
      return [
        ...constraints,
        ...missing.map(topologyKey => ({
          topologyKey,
          maxSkew: 1,
          // A hard rule would leave pods unscheduled once a zone is lost.
          whenUnsatisfiable: 'ScheduleAnyway',
          labelSelector: { matchLabels: selector },
        })),
      ];
    },
  };
}

function budget({
  selector,
}: Extract<Fix, { type: 'disruption-budget' }>): Change['companion'] {
  const kind = 'PodDisruptionBudget';
  return {
    kind,
    paths: /pdb|budget/i,
    matches({ spec }, workload) {
      const { matchLabels, matchExpressions } = Object(
        lodash.get(spec, 'selector'),
      );
      const labels = {
        ...Object(lodash.get(workload, 'spec.template.metadata.labels')),
        ...selector,
      };
      return (
        !matchExpressions &&
        !!matchLabels &&
        lodash.isMatch(labels, matchLabels)
      );
    },
    create: name => ({
      apiVersion: 'policy/v1',
      kind,
      metadata: { name },
      spec: { maxUnavailable: 1, selector: { matchLabels: selector } },
    }),
  };
}

export function changeOf(fix: Exclude<Fix, { type: 'alert-rule' }>): Change {
  const anchor = fix.workload;
  switch (fix.type) {
    case 'replicas':
      return {
        anchor: fix.autoscaler ?? anchor,
        fields: [
          atLeast(fix.autoscaler ? 'minReplicas' : 'replicas', fix.replicas),
        ],
      };
    case 'disruption-budget':
      return { anchor, fields: [], companion: budget(fix) };
    case 'spread':
      return { anchor, fields: [spread(fix)] };
    case 'readiness-probe': {
      const probe = { tcpSocket: { port: fix.port }, periodSeconds: 5 };
      const next = (present: unknown): unknown =>
        lodash.isEmpty(present) ? probe : present;
      return { anchor, fields: [{ scope: fix, key: 'readinessProbe', next }] };
    }
    case 'grace-period': {
      // Unlike a command, this needs no shell in the image.
      const preStop = { sleep: { seconds: fix.sleepSeconds } };
      const next = (present: unknown): unknown =>
        Object(present).preStop ? present : { ...Object(present), preStop };
      return {
        anchor,
        fields: [
          { scope: fix, key: 'lifecycle', next },
          atLeast('terminationGracePeriodSeconds', fix.seconds, 'pod'),
        ],
      };
    }
    default:
      return meshChangeOf(fix);
  }
}

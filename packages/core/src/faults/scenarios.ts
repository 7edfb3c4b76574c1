import {
  BasicFault,
  Fault,
  ScenarioType,
  Service,
} from '@faultline/plugin-chaos-common';

export type ServiceKind = 'store' | 'llm' | 'agent';

/** The catalog's `spec.type` values, and the tags, by which each kind is known. */
export const SERVICE_KINDS: Record<ServiceKind, string[]> = {
  store: [
    'database',
    'db',
    'cache',
    'datastore',
    'storage',
    'redis',
    'postgres',
    'postgresql',
    'mysql',
    'mongodb',
    'vector-database',
  ],
  llm: ['llm-provider', 'llm', 'model-provider', 'ai-model'],
  agent: ['ai-agent', 'agent'],
};

export function isOfKind(service: Service, kind: ServiceKind): boolean {
  // A tag such as `postgres` more often marks a store's user than the store.
  const words = [
    service.type ?? '',
    ...(kind === 'agent' ? service.tags ?? [] : []),
  ];
  return words.some(word =>
    SERVICE_KINDS[kind].includes(word.toLocaleLowerCase('en-US')),
  );
}

type WithoutDuration<F> = F extends BasicFault
  ? Omit<F, 'durationSeconds'>
  : never;

export interface Scenario {
  label: string;
  /** An agent's scenario is on the service itself; the others are on its edge to a dependency of this kind. */
  needs: ServiceKind;
  fault: WithoutDuration<BasicFault>;
}

function providerError(type: string, message: string): string {
  return JSON.stringify({ error: { type, message } });
}

export const SCENARIOS: Record<ScenarioType, Scenario> = {
  'store-unreachable': {
    label: 'Store unreachable',
    needs: 'store',
    fault: { type: 'partition' },
  },
  'store-latency': {
    label: '500 ms on every store call',
    needs: 'store',
    fault: { type: 'latency', latencyMs: 500, jitterMs: 0 },
  },
  'connection-pool-exhausted': {
    label: 'Connection pool exhausted',
    needs: 'store',
    fault: { type: 'connection-timeout' },
  },
  'llm-timeout': {
    label: 'LLM provider times out',
    needs: 'llm',
    fault: { type: 'connection-timeout' },
  },
  'llm-rate-limit': {
    label: 'LLM provider answers 429',
    needs: 'llm',
    fault: {
      type: 'http-error',
      status: 429,
      percent: 100,
      retryAfterSeconds: 5,
      body: providerError('rate_limit_error', 'Too many requests.'),
    },
  },
  'llm-quota-exhausted': {
    label: 'Token quota exhausted',
    needs: 'llm',
    fault: {
      type: 'http-error',
      status: 429,
      percent: 100,
      body: providerError('insufficient_quota', 'The token quota is used up.'),
    },
  },
  'llm-malformed-reply': {
    label: 'LLM reply cut short',
    needs: 'llm',
    fault: {
      type: 'http-error',
      status: 200,
      percent: 100,
      body: '{"content":[{"type":"text","text":"The answ',
    },
  },
  'agent-killed': {
    label: 'Agent killed mid-run',
    needs: 'agent',
    // An evicted pod would be given time to finish its run.
    fault: { type: 'container-kill' },
  },
  'workflow-deadlock': {
    label: 'Workflow deadlock',
    needs: 'agent',
    fault: { type: 'application', name: 'deadlock' },
  },
};

export function isScenario(type: string): type is ScenarioType {
  return Object.hasOwn(SCENARIOS, type);
}

/** What a runner is asked to do. A sweep counts as the harshest thing that it does to a call. */
export function toBasicFault(fault: Fault): BasicFault {
  if (fault.type === 'sweep')
    return {
      type: 'connection-timeout',
      durationSeconds: fault.durationSeconds,
    };
  return isScenario(fault.type)
    ? { ...SCENARIOS[fault.type].fault, durationSeconds: fault.durationSeconds }
    : (fault as BasicFault);
}

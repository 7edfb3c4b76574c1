import { LoadScript } from '@faultline/plugin-chaos-common';
import { scriptData, ScriptSource } from './scriptData';

export function toK6(source: ScriptSource): LoadScript {
  const { variables, json } = scriptData(source);
  const text = `// A workload from Faultline. Set these environment variables, then: k6 run --no-usage-report workload.k6.js
${variables.map(name => `//   ${name}`).join('\n')}
import http from 'k6/http';

const workload = ${json};

function variable(name) {
  if (!__ENV[name]) throw new Error('Set the environment variable ' + name + '.');
  return __ENV[name];
}

const requests = workload.requests.map(request => {
  const headers = request.body === undefined ? {} : { 'Content-Type': 'application/json' };
  for (const name of Object.keys(request.headersFrom)) headers[name] = variable(request.headersFrom[name]);
  return {
    request,
    url: variable(request.urlFrom).replace(/\\/+$/, '') + request.path,
    params: {
      headers,
      redirects: 0,
      timeout: workload.timeoutSeconds * 1000,
      responseCallback: http.expectedStatuses(request.expectedStatus || { min: 100, max: 399 }),
    },
  };
});
const totalWeight = workload.requests.reduce((sum, request) => sum + request.weight, 0);

// k6 takes whole numbers, so the rates are per minute.
const perMinute = workload.rps.map(rate => Math.round(rate * 60));
const peak = Math.ceil(Math.max(1, ...workload.rps));

export const options = {
  discardResponseBodies: true,
  scenarios: {
    workload: {
      executor: 'ramping-arrival-rate',
      timeUnit: '1m',
      startRate: perMinute[0],
      stages: perMinute.flatMap(target => [{ target, duration: '0s' }, { target, duration: '1s' }]),
      preAllocatedVUs: Math.ceil(peak / 4),
      maxVUs: Math.ceil(peak * Math.max(1, workload.timeoutSeconds)),
    },
  },
};

export default function () {
  let left = Math.random() * totalWeight;
  const { request, url, params } = requests.find(each => (left -= each.request.weight) < 0) || requests[0];
  http.request(request.method, url, request.body, params);
}
`;
  return { tool: 'k6', fileName: 'workload.k6.js', text };
}

export const TURN_NAME = 'faultline-turn';
export const THREW = 'the script threw an error';

const LOOPBACK = 0x7f000001;

/** Every address but 127.0.0.1: for each of its bits, those that first differ from it there. */
function otherAddresses(): string[] {
  const ranges = Array.from({ length: 32 }, (_, index) => {
    const rest = 31 - index;
    const start = ((LOOPBACK >>> rest) ^ 1) << rest;
    return `${[24, 16, 8, 0].map(shift => (start >>> shift) & 255).join('.')}/${index + 1}`;
  });
  return [...ranges, '::/0'];
}

/** The program that k6 runs: the team's functions, with the drill's pace in place of their own scenarios and thresholds. */
export function wrapScript(parts: {
  /** The script's path from the wrapper. */
  file: string;
  users: number;
  seconds: number;
  relayHost: string;
  turnsHost: string;
}): string {
  const { file, users, seconds, relayHost, turnsHost } = parts;
  const options = {
    scenarios: {
      faultline: { executor: 'constant-vus', vus: users, duration: `${seconds}s`, gracefulStop: '0s' },
    },
    systemTags: ['method', 'name', 'status', 'expected_response', 'error_code', 'check', 'vu'],
    blockHostnames: ['*'],
    blacklistIPs: otherAddresses(),
    // The other ports of this machine lead to a blocked address.
    hosts: { '127.0.0.1': '127.0.0.2', [relayHost]: relayHost, [turnsHost]: turnsHost },
  };
  return `import { check } from 'k6';
import exec from 'k6/execution';
import http from 'k6/http';
import * as script from ${JSON.stringify(file)};

const own = script.options || {};
export const options = ${JSON.stringify(options)};
for (const name of ['batch', 'batchPerHost', 'discardResponseBodies', 'maxRedirects', 'noCookiesReset', 'setupTimeout', 'userAgent'])
  if (name in own) options[name] = own[name];

const names = Object.values(own.scenarios || {}).map(scenario => scenario.exec || 'default');
const functions = [...new Set(names.length > 0 ? names : ['default'])].map(name => {
  if (typeof script[name] !== 'function') throw new Error('The script exports no function ' + name + '.');
  return script[name];
});

export const setup = () => script.setup && script.setup();
export const teardown = data => script.teardown && script.teardown(data);

export default async function (data) {
  let turn;
  do turn = http.get('http://${turnsHost}/', { responseType: 'text', jar: new http.CookieJar(), tags: { name: '${TURN_NAME}' } });
  while (turn.status === 204);
  if (turn.status !== 200) exec.test.abort('The drill is gone.');
  try {
    await functions[Number(turn.body) % functions.length](data);
  } catch (error) {
    check(null, { '${THREW}': false });
    throw error;
  }
}
`;
}

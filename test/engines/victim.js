// Runs in a pod, and tells what it suffers without asking any engine.
const { Resolver } = require('node:dns/promises');
const { once } = require('node:events');
const { existsSync, readFileSync, statSync } = require('node:fs');
const { createServer } = require('node:http');
const { connect } = require('node:net');
const { setTimeout: sleep } = require('node:timers/promises');

function cgroup(...files) {
  const paths = files.map(file => `/sys/fs/cgroup/${file}`);
  return readFileSync(paths.find(existsSync), 'utf8');
}

const throttled = () =>
  Number(/nr_throttled (\d+)/.exec(cgroup('cpu.stat', 'cpu/cpu.stat'))[1]);

const ANSWERS = {
  up: () => true,
  async resolves(name) {
    const resolver = new Resolver({ timeout: 500, tries: 1 });
    return (await resolver.resolve4(name)).length > 0;
  },
  async connects(address) {
    const socket = connect(80, address).on('error', () => {});
    const signal = AbortSignal.timeout(400);
    await once(socket, 'connect', { signal }).finally(() => socket.destroy());
    return true;
  },
  async isThrottled() {
    const before = throttled();
    await sleep(600);
    return throttled() - before >= 3;
  },
  filled: () => statSync('/home/diskfill').size / 2 ** 20,
  megabytes: () =>
    /^(anon|rss) (\d+)/m.exec(cgroup('memory.stat', 'memory/memory.stat'))[2] /
    2 ** 20,
};

createServer(async (request, response) => {
  const [, question, about] = request.url.split('/');
  const answer = await Promise.resolve(about)
    .then(ANSWERS[question])
    .catch(() => false);
  // An open connection would escape the engines' HTTP faults.
  response.setHeader('connection', 'close').end(JSON.stringify(answer));
}).listen(8080);

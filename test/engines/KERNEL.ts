import { spawnSync } from 'node:child_process';

/** Tries a command in a network of its own. */
const works = (command: string): boolean =>
  spawnSync('unshare', ['--net', ...command.split(' ')]).status === 0;

/** What the engines need of this kernel, which is the lab's. */
export const KERNEL = {
  hasNetem: works('tc qdisc add dev lo root netem'),
  hasBroute: works('ebtables-legacy -t broute -L'),
};

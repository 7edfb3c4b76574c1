// Preloaded into a measured process: as it exits, it writes what it used to file descriptor 3.
const { writeSync } = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');

const delay = monitorEventLoopDelay({ resolution: 5 });
// Loading the program is not part of reading.
setImmediate(() => delay.enable());

process.on('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const usage = {
    megabytes: (maxRSS * 1024) / 1e6,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    stallMs: delay.max / 1e6,
  };
  writeSync(3, JSON.stringify(usage));
});

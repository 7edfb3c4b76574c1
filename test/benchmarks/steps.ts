import { countBy } from 'lodash';
import {
  playStepSequence,
  stepSequences,
} from '../../plugins/chaos-backend/src/__testUtils__/simulation/stepSequences';

/** Drills of several steps under random failures, in virtual time. Arguments: how many, and the seed. */
async function main(): Promise<void> {
  const [count = 10_000, seed = 1] = process.argv.slice(2).map(Number);
  const started = Date.now();
  const endings: string[] = [];
  const broken: string[] = [];
  for (const script of stepSequences(seed, count)) {
    const { report, broken: promises } = await playStepSequence(script);
    endings.push(`${report.verdict}, cleanup ${report.cleanup}`);
    broken.push(...promises);
    if (promises.length > 0)
      console.error(promises, report.summary, JSON.stringify(script));
  }
  console.table(countBy(endings.sort()));
  console.log(
    `${count} sequences of seed ${seed} in ${Math.round(
      (Date.now() - started) / 1000,
    )} s. Broken promises: ${
      broken.length > 0 ? JSON.stringify(countBy(broken)) : 'none'
    }.`,
  );
  process.exitCode = Number(broken.length > 0);
}

void main();

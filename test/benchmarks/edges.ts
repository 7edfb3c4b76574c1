// Runs "Test all dependencies" on every service of the shop, and compares what the portal then
// shows with each variant's fallbacks, and then with what one sweep finds.
// Arguments: variants by name or path, or else weak and hardened.
import { loadVariant } from '@faultline/example-shop';
import {
  DrillReport,
  Resilience,
  Series,
} from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { Portal } from '../support/portal';
import { quickDrills } from '../support/quickDrills';
import { startSandbox } from '../support/sandbox';

async function testDependencies(
  portal: Portal,
  entityRef: string,
): Promise<Series> {
  const { id } = await portal.call<Series>('/series', {
    kind: 'dependencies',
    entityRef,
  });
  return waitFor(
    `the series of ${entityRef}`,
    async () => {
      const series = await portal.call<Series>(`/series/${id}`);
      return series.state !== 'running' && series;
    },
    { intervalMs: 1000, timeoutMs: 900_000 },
  );
}

/** Timed from the request that starts it to its report. */
async function compareSweep(
  portal: Portal,
  drilled: Map<string, string>,
): Promise<object> {
  const began = performance.now();
  const { id } = await portal.call<DrillReport>('/sweeps', {
    entityRef: 'frontend',
  });
  const { summary, sweep } = await portal.until(id, undefined, 200);
  const seconds = Math.round((performance.now() - began) / 100) / 10;
  const swept = new Map(
    sweep!.edges.map(({ from, to, strength }) => [`${from} → ${to}`, strength]),
  );
  const differ = [...drilled]
    .filter(([edge, strength]) => swept.get(edge) !== strength)
    .map(
      ([edge, strength]) =>
        `${edge}: ${strength}, swept ${swept.get(edge) ?? 'not at all'}`,
    );
  for (const line of [
    summary,
    ...sweep!.notes,
    ...sweep!.findings.map(each => each.title),
  ])
    process.stderr.write(`${line}\n`);
  return {
    seconds,
    agree: drilled.size - differ.length,
    differ,
    ...sweep!.counts,
  };
}

async function measure(portal: Portal, variant: string): Promise<object> {
  await portal.offered({
    service: 'checkout',
    fault: 'partition',
    dependency: 'payment',
  });
  const began = performance.now();
  const result = {
    variant,
    edges: 0,
    right: 0,
    repeatedSeries: 0,
    wrong: [] as string[],
    untested: [] as string[],
  };
  const drilled = new Map<string, string>();
  for (const [service, { calls = {} }] of Object.entries(
    loadVariant(variant),
  )) {
    if (Object.keys(calls).length === 0) continue;
    let { steps } = await testDependencies(portal, service);
    // A machine that stalls spoils a baseline, and then nothing is injected.
    if (steps.some(step => step.verdict === 'refused')) {
      result.repeatedSeries++;
      ({ steps } = await testDependencies(portal, service));
    }
    for (const step of steps)
      process.stderr.write(
        `${variant}: ${step.title}. ${step.summary} ${
          step.edges?.[0]?.message ?? ''
        }\n`,
      );
    const { edges } = await portal.call<Resilience>(
      `/resilience?entityRef=${service}`,
    );
    for (const [dependency, { fallback }] of Object.entries(calls)) {
      const { strength } = edges.find(
        edge => edge.dependent === service && edge.dependency === dependency,
      )!;
      result.edges++;
      drilled.set(`${service} → ${dependency}`, strength);
      // The consumer needs no fallback: it polls again, and catches up.
      const copes = fallback || service === 'email';
      if (strength === (copes ? 'soft' : 'hard')) result.right++;
      else
        result[strength === 'untested' ? 'untested' : 'wrong'].push(
          `${service} → ${dependency}`,
        );
    }
  }
  if (result.wrong.length > 0) process.exitCode = 1;
  const seconds = Math.round((performance.now() - began) / 1000);
  return { ...result, seconds, sweep: await compareSweep(portal, drilled) };
}

async function main(): Promise<void> {
  const named = process.argv.slice(2);
  for (const variant of named.length > 0 ? named : ['weak', 'hardened']) {
    const sandbox = await startSandbox({ variant });
    try {
      const portal = await Portal.start({ config: quickDrills(sandbox) });
      const result = await measure(portal, variant).finally(() =>
        portal.stop(),
      );
      process.stdout.write(`${JSON.stringify(result)}\n`);
    } finally {
      await sandbox.stop();
    }
  }
}

main();

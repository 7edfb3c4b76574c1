import assert from 'node:assert/strict';
import { ConformanceRun } from './ConformanceRun';
import { eventually } from './eventually';
import { ConformanceOptions } from './RunnerHarness';

type Rules = Record<string, (run: ConformanceRun) => Promise<void>>;

const beforeInjection: Rules = {
  async 'accepts the fault and prepares it without changing anything'(run) {
    await run.expectUnchanged('whyNot, check or prepare', async () => {
      const request = run.request(run.harness.faults[0]);
      assert.equal(await run.runner.whyNot(request, run.signal), undefined);
      const checks = await run.runner.check(request, run.signal);
      const failed = checks.filter(check => !check.passed);
      assert(checks.length > 0, 'There are no pre-flight checks');
      assert(failed.length === 0, `Checks failed: ${JSON.stringify(failed)}`);
      run.expectNoSecret('A check', checks);
      await run.runner.prepare(request, run.signal);
    });
  },

  async 'gives a plan that survives JSON and holds no secret'(run) {
    const { plan, state } = await run.drill('unused');
    // eslint-disable-next-line jest/no-standalone-expect -- every rule runs as a test
    expect(state).toEqual(plan.state);
    assert(plan.manifest.text && plan.manifest.usage, 'There is no manifest');
    assert(plan.manualRemoval, 'The plan does not say how to remove the fault');
    run.expectNoSecret('The plan', plan);
  },

  async 'removes a fault that was never injected, harmlessly'(run) {
    const drill = await run.drill('unused');
    await run.runner.remove(drill.state, run.signal);
    await run.expectStatus(drill, 'absent');
  },

  async 'gives up when its signal has aborted'(run) {
    const { state } = await run.drill('aborted');
    const aborted = AbortSignal.abort();
    await run.expectUnchanged('An aborted inject', async () => {
      await assert.rejects(run.runner.inject(state, aborted));
      await assert.rejects(run.runner.observe(state, aborted));
      await assert.rejects(run.runner.listLeftovers(aborted));
    });
  },
};

const whileInjected: Rules = {
  async 'injects, with proof, within the named replicas'(run) {
    const drill = await run.drill('first');
    await run.runner.inject(drill.state, run.signal);
    const { affectedReplicas } = await run.expectStatus(drill, 'active');
    const others = affectedReplicas.filter(
      name => !drill.request.replicas.includes(name),
    );
    assert(others.length === 0, `It also affects ${others.join(', ')}`);
  },

  async 'finds its fault with no stored state'(run) {
    const found = await run.leftoversOf(await run.drill('first'));
    assert(found.length > 0, 'The live fault is not among the leftovers');
  },

  async "does not take another drill's fault on the same target for its own"(
    run,
  ) {
    const { state } = await run.drill('unused');
    const seen = await run.runner.observe(state, run.signal);
    assert.equal(seen.status, 'absent');
    await run.runner.remove(state, run.signal);
    await run.expectStatus(await run.drill('first'), 'active');
  },

  async "cleans up in a new instance from stored state, and leaves another drill's fault alone"(
    run,
  ) {
    const first = await run.drill('first');
    const second = await run.drill('second', run.harness.faults[1]);
    await run.runner.inject(second.state, run.signal);
    await run.expectStatus(second, 'active');

    const successor = await run.harness.createRunner();
    await run.expectStatus(first, 'active', successor);
    await successor.remove(first.state, run.signal);
    const gone = await run.expectStatus(first, 'absent', successor);
    assert.equal(gone.affectedReplicas.length, 0);
    await run.expectStatus(second, 'active');
  },

  async 'removes a second time, harmlessly, and then lists no leftover'(run) {
    const first = await run.drill('first');
    await run.runner.remove(first.state, run.signal);
    await run.expectStatus(first, 'absent');
    await eventually(async () => {
      const found = await run.leftoversOf(first);
      assert(found.length === 0, 'The removed fault is still a leftover');
    }, run.timeoutMs);
  },

  async 'removes a fault by the state of its leftover'(run) {
    const second = await run.drill('second', run.harness.faults[1]);
    const sweeper = await run.harness.createRunner();
    for (const state of await run.leftoversOf(second)) {
      await sweeper.remove(state, run.signal);
    }
    await run.expectStatus(second, 'absent');
  },
};

function ownDeadline(seconds: number): Rules {
  return {
    async 'ends the fault by its deadline with nobody to remove it'(run) {
      const drill = await run.drill('expiring', run.harness.faults[0], seconds);
      await run.runner.inject(drill.state, run.signal);
      await run.expectFelt(drill, true);
      await run.expectFelt(drill, false, seconds * 1000);
      await run.runner.remove(drill.state, run.signal);
      await run.expectStatus(drill, 'absent');
    },
  };
}

/** The rules, by name. Each builds on those before it. */
export function conformanceRules(options: ConformanceOptions): Rules {
  return {
    ...beforeInjection,
    ...whileInjected,
    ...(options.ownDeadlineSeconds && ownDeadline(options.ownDeadlineSeconds)),
  };
}

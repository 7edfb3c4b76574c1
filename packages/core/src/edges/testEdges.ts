import {
  DrillReport,
  EdgeTest,
  Measurement,
  NETWORK_FAULT_TYPES,
} from '@faultline/plugin-chaos-common';
import { DrillScope, isRead, sendsLoad } from '../drills/DrillScope';
import { provesSomething } from '../drills/evidenceOf';
import { describeBound, formatPercentile, formatShare } from '../text/format';
import { DrillOutcome } from '../drills/judgeDrill';
import { requestsRequired } from '../experiments/requestsRequired';
import { toBasicFault } from '../faults/scenarios';
import { TargetCaller } from './callersOf';
import { testConsumerEdge } from './testConsumerEdge';

/** Fewer failures, or fewer slow requests, may be chance. */
const MIN_HARMED = 3;
/** Under this share of a dependent's traffic, slow requests can hide beyond its p99. */
const MIN_VISIBLE_SHARE = 0.02;
const MIN_SAMPLED_SHARE = 0.8;
/** Requests that hang are in no error rate: they show as answers that stop coming. */
const STALLED_RATE_SHARE = 0.5;

type Judged = Pick<
  DrillReport,
  'underChaos' | 'traffic' | 'bounds' | 'hypothesisHeld' | 'verdict'
>;

class EdgeJudge {
  constructor(
    private readonly report: Judged,
    private readonly outcome: DrillOutcome,
    private readonly scope: DrillScope,
  ) {}

  /** Undefined where the figures show neither that the dependent failed nor that it held. */
  test(
    dependent: string,
    dependency: string,
    crossing: number,
  ): EdgeTest | undefined {
    const subject = this.subjectFor(dependent);
    const [before, during] = [
      this.outcome.baseline,
      this.report.underChaos!,
    ].map(stage =>
      subject === 'users' ? stage.users : subject && stage.services[subject],
    );
    if (!before || !during || !before.requestRate || crossing < MIN_HARMED)
      return undefined;

    const requests = Math.max(
      1,
      Math.floor(Math.min(crossing, during.requests || crossing)),
    );
    const failures =
      Math.max(0, (before.successRate ?? 1) - (during.successRate ?? 1)) *
      during.requests;
    const failedShare = Math.min(
      1,
      Math.round((1000 * failures) / requests) / 1000,
    );
    const figures = {
      dependent,
      dependency,
      requests,
      failedShare,
      p99Ms: during.p99Ms,
    };
    const met = `about ${requests} requests at ${dependent} that met the fault`;

    const { minSuccessRate } = this.scope.experiment.hypothesis;
    const failsTooOften = failedShare > 1 - minSuccessRate + 1e-9;
    if (failsTooOften && failures >= MIN_HARMED)
      return {
        ...figures,
        held: false,
        message: `Of ${met}, ${formatShare(failedShare)} failed.`,
      };
    const broken = this.report.bounds.filter(
      bound =>
        bound.kind === 'hypothesis' && bound.subject === subject && !bound.held,
    );
    const slow = broken.find(bound => bound.unit !== 'share');
    if (slow)
      return {
        ...figures,
        held: false,
        message: `With ${met}, ${describeBound(slow)}.`,
      };
    if (during.requestRate < before.requestRate * STALLED_RATE_SHARE)
      return this.report.hypothesisHeld === false &&
        this.scope.step.target.dependency
        ? {
            ...figures,
            held: false,
            message: `With ${met}, its answers fell from ${before.requestRate.toFixed(
              1,
            )} to ${during.requestRate.toFixed(1)} a second.`,
          }
        : undefined;

    if (
      failsTooOften ||
      broken.length > 0 ||
      !this.canShowHealth(subject!, during, requests)
    )
      return undefined;
    const latency =
      during.p99Ms === null
        ? ''
        : `, and its p99 latency was ${formatPercentile(
            during.p99Ms,
            during.p99Range,
          )}`;
    return {
      ...figures,
      held: true,
      message: `Of ${met}, ${formatShare(failedShare)} failed${latency}.`,
    };
  }

  /** The requests of a caller that went to the target's faulted replicas. */
  crossingFrom(caller: TargetCaller, isAlone: boolean): number {
    const { step, replicas } = this.scope;
    const all = this.report.traffic!.requests;
    if (isAlone && !this.isLoaded(step.target.service)) return all;
    const hit = NETWORK_FAULT_TYPES.includes(toBasicFault(step.fault).type)
      ? replicas.allowed / replicas.total
      : 1;
    return Math.min(
      all,
      (this.report.underChaos!.users?.requests ?? 0) *
        caller.crossingShare *
        hit,
    );
  }

  private isLoaded(service: string): boolean {
    return this.scope.experiment.workload.requests.some(
      request => request.service === service,
    );
  }

  /** The load can stand for a service whose real requests are not read, if that service receives all of it. */
  private subjectFor(dependent: string): string | undefined {
    const { experiment, watched } = this.scope;
    const member = watched.find(({ service }) => service === dependent);
    if (member && isRead(member, this.scope)) return dependent;
    return sendsLoad(experiment) &&
      experiment.workload.requests.every(
        request => request.service === dependent,
      )
      ? 'users'
      : undefined;
  }

  /** Where a dependent's histogram cannot tell, the load's own timing of the whole request does. */
  private wasQuickEnough(subject: string): boolean {
    return this.report.bounds.some(
      bound =>
        bound.label === 'p99 latency' &&
        bound.held &&
        (bound.subject === subject ||
          (bound.subject === 'users' && sendsLoad(this.scope.experiment))),
    );
  }

  private canShowHealth(
    subject: string,
    during: Measurement,
    requests: number,
  ): boolean {
    const { hypothesis } = this.scope.experiment;
    const samples = this.outcome.recording.samples.filter(
      sample => sample.stage === 'inject',
    );
    const seen = samples.filter(sample =>
      subject === 'users' ? sample.load : sample.services[subject],
    );
    return (
      !this.outcome.trace.endedEarly &&
      // A drill that was cut short may have ended before the dependent's timeouts or pools ran out.
      !this.outcome.stopReason &&
      seen.length >= samples.length * MIN_SAMPLED_SHARE &&
      during.successRate !== null &&
      (hypothesis.maxP99Ms === undefined || this.wasQuickEnough(subject)) &&
      requests >= requestsRequired(hypothesis.minSuccessRate) &&
      requests >= during.requests * MIN_VISIBLE_SHARE
    );
  }
}

/** What a drill showed of its edge, or of each edge into its service, at that edge's own dependent. */
export function testEdges(
  report: Judged,
  callers: TargetCaller[],
  outcome: DrillOutcome,
  scope: DrillScope,
): EdgeTest[] {
  if (!provesSomething(report)) return [];
  const judge = new EdgeJudge(report, outcome, scope);
  const { service, dependency } = scope.step.target;
  if (dependency) {
    const own = judge.test(service, dependency, report.traffic!.requests);
    const test =
      scope.step.consumer && own?.held !== false
        ? testConsumerEdge(report, scope)
        : own;
    return test ? [test] : [];
  }

  const running = callers.filter(caller =>
    scope.watched.some(member => member.service === caller.service),
  );
  const tests = new Map(
    running.map(caller => [
      caller.service,
      judge.test(
        caller.service,
        service,
        judge.crossingFrom(caller, running.length === 1),
      ),
    ]),
  );
  const wasSpared = (id: string): boolean =>
    tests.get(id)?.held ??
    report.bounds.every(bound => bound.subject !== id || bound.held);
  // A caller's failure may have come to it through another caller, and then says nothing of its own edge.
  return running.flatMap(({ service: id, through }) => {
    const test = tests.get(id);
    return test && (test.held || through.every(wasSpared)) ? [test] : [];
  });
}

import {
  Experiment,
  inOrder,
  jointLoad,
  Part,
  partsOf,
  spareSecondsOf,
  withSteps,
} from '@faultline/plugin-chaos-common';

/** An experiment that is being edited. It remembers the load that each step brought, which leaves with it. */
export interface Draft {
  experiment: Experiment;
  parts: Part[];
}

export function draftOf(experiment: Experiment): Draft {
  return { experiment, parts: partsOf(experiment) };
}

/** After a change to anything but the steps. Requests that somebody chose stand for every step. */
export function withTerms(draft: Draft, experiment: Experiment): Draft {
  return experiment.workload.requests === draft.experiment.workload.requests
    ? { ...draft, experiment }
    : draftOf(experiment);
}

export function withParts(draft: Draft, changed: Part[]): Draft {
  const parts = inOrder(changed);
  const experiment = withSteps(
    draft.experiment,
    parts.map(({ step }) => step),
    spareSecondsOf(draft.experiment),
  );
  const [had, has] = [draft.parts, parts].map(some =>
    some.map(({ load }) => load),
  );
  if (
    had.every(load => has.includes(load)) &&
    has.every(load => had.includes(load))
  )
    return { experiment, parts };
  const [before, needed] = [jointLoad(had), jointLoad(has)];
  const { workload } = experiment;
  const keepsShape = [workload, needed].every(
    ({ profile }) => profile !== 'existing',
  );
  // A rate that somebody chose stays.
  const rps = workload.rps === before.rps ? needed.rps : workload.rps;
  return {
    parts,
    experiment: {
      ...experiment,
      workload: keepsShape
        ? { ...workload, requests: needed.requests, rps }
        : needed,
    },
  };
}

export function withPart(draft: Draft, index: number, part: Part): Draft {
  return withParts(
    draft,
    draft.parts.map((each, at) => (at === index ? part : each)),
  );
}

/** An offer as a step with these times. */
export function partOfOffer(
  offered: Experiment,
  startAfterSeconds: number,
  durationSeconds: number,
): Part {
  const [{ step, load }] = partsOf(offered);
  const fault = { ...step.fault, durationSeconds };
  return { step: { ...step, fault, startAfterSeconds }, load };
}

/** A step takes an offer's fault and target, and keeps all that still applies to them. */
export function withOffer(
  draft: Draft,
  index: number,
  offered: Experiment,
): Draft {
  if (!draft.parts[index]) return draft;
  const { step: was, load } = draft.parts[index];
  const part = partOfOffer(
    offered,
    was.startAfterSeconds,
    was.fault.durationSeconds,
  );
  const { target, replicas } = part.step;
  const isSameService = target.service === was.target.service;
  const isSameTarget =
    isSameService && target.dependency === was.target.dependency;
  // A kill is offered for one replica, and must not inherit all of them.
  const isForOne =
    typeof replicas === 'object' && 'count' in replicas && replicas.count === 1;
  return withPart(draft, index, {
    step: {
      ...part.step,
      ...(isSameService && !isForOne && { replicas: was.replicas }),
      // In the loss of a node or a zone, the fault stays there.
      ...(was.domain && { domain: was.domain, replicas: was.replicas }),
    },
    load: isSameTarget ? load : part.load,
  });
}

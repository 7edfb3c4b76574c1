import { LoadPlan } from '@faultline/plugin-chaos-common';
import { Receiver } from '@faultline/workload';

/** The receiver beside which the Job runs. That namespace gets the whole plan as a Secret, so it must be the one that its secrets are for. */
export function homeOf({ requests }: LoadPlan): Receiver {
  const trusted = requests.filter(
    each => each.hasSecretHeaders || each.signIn || each.script,
  );
  const namespaces = new Set(trusted.map(({ to }) => to.namespace));
  if (namespaces.size > 1)
    throw new Error(
      `It has secrets for ${[...namespaces].join(
        ' and ',
      )}, and one namespace could read the other's. Keep to one, or give the receivers load.urls.`,
    );
  return (trusted[0] ?? requests[0]).to;
}

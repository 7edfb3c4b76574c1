import {
  Experiment,
  spareSecondsOf,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { Document, Scalar, visit } from 'yaml';
import { START_ALLOWANCE_SECONDS } from '../experiments/buildExperiment';

function withoutDefaults({
  method,
  weight,
  service,
  ...rest
}: WorkloadRequest): Partial<WorkloadRequest> {
  return {
    service,
    ...(method !== 'GET' && { method }),
    ...rest,
    ...(weight !== 1 && { weight }),
  };
}

/** Such as `checkout-payment-latency.yaml`. */
export function fileNameOf({ target, fault, steps = [] }: Experiment): string {
  const words = [target.service, target.dependency, fault.type];
  if (steps.length > 1) words.push(`and-${steps.length - 1}-more`);
  return `${words
    .filter(Boolean)
    .join('-')
    .replace(/[^\w-]+/g, '-')}.yaml`;
}

/** A file that gives this very experiment, whatever the portal would offer by then. */
export function writeExperimentFile(
  experiment: Experiment,
  schemaUrl: string,
): string {
  const { target, fault, steps, workload, hypothesis, runner } = experiment;
  const { maxDurationSeconds, ...bounds } = experiment.blastRadius;
  // Left out, the maximum follows the fault when somebody makes that longer.
  const isUsual = spareSecondsOf(experiment) === START_ALLOWANCE_SECONDS;
  const file = {
    version: 1,
    ...(steps ? { steps } : { target, fault }),
    workload: { ...workload, requests: workload.requests.map(withoutDefaults) },
    hypothesis,
    blastRadius: isUsual ? bounds : experiment.blastRadius,
    runner,
  };
  const document = new Document(file, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      // As a form's field, it would be read as a merge.
      if (node.value === '<<') node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return `# yaml-language-server: $schema=${schemaUrl}\n${document.toString({
    lineWidth: 0,
    // A block of lines cannot hold every text, such as one of spaces alone.
    blockQuote: false,
    doubleQuotedMinMultiLineLength: Infinity,
  })}`;
}

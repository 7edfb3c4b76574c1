import { Translate } from '../translations';

/** The fields of requests, as the forms label them. */
function getLabels(t: Translate): Map<string, string> {
  return new Map(
    Object.entries({
      name: t('common.fields.name'),
      title: t('common.fields.title'),
      owner: t('common.fields.team'),
      reason: t('common.fields.reason'),
      until: t('common.fields.until'),
      question: t('common.fields.question'),
      timeZone: t('common.fields.timeZone'),
      scope: t('common.fields.for'),
      'scope.environment': t('common.fields.for'),
      'runs.environment': t('common.fields.environment'),
      'recurrence.days': t('common.fields.days'),
      'recurrence.time': t('common.fields.time'),
      'recurrence.expression': t('common.fields.cronExpression'),
      workingHours: t('common.fields.workingHours'),
      'workingHours.days': t('common.fields.workingDays'),
      'workingHours.from': t('common.fields.from'),
      'workingHours.to': t('common.fields.to'),
      'window.start': t('common.fields.start'),
      'window.end': t('common.fields.end'),
      'window.days': t('common.fields.days'),
      'window.from': t('common.fields.from'),
      'window.to': t('common.fields.to'),
      'window.timeZone': t('common.fields.timeZone'),
      source: t('common.fields.campaign'),
      'source.count': t('common.fields.runs'),
      'source.repeats': t('common.fields.repeats'),
      'source.services': t('common.fields.services'),
      'workloads.maxRps': t('common.fields.highestLoad'),
      'workloads.profiles': t('common.fields.workloads'),
      'blastRadius.maxDurationSeconds': t('common.fields.longestFault'),
      'blastRadius.maxErrorRate': t('common.fields.errorBudget'),
      'blastRadius.replicas': t('common.fields.replicas'),
      'blastRadius.replicas.count': t('common.fields.mostReplicas'),
      'blastRadius.replicas.percent': t('common.fields.shareOfReplicas'),
    }),
  );
}

/** A refusal names a field by its path in the request, which nobody at a form has seen. */
export function withFieldLabels(t: Translate, message: string): string {
  const labels = getLabels(t);
  return message.replace(
    /(?<=^|[;.] )(?:narrowing\.)?([\w.]+): /g,
    (whole, path) => (labels.has(path) ? `${labels.get(path)}: ` : whole),
  );
}

/** The fields of requests, as the forms label them. */
const LABELS = new Map(
  Object.entries({
    name: 'Name',
    title: 'Title',
    owner: 'Team',
    reason: 'Reason',
    until: 'Until',
    question: 'Question',
    timeZone: 'Time zone',
    scope: 'For',
    'scope.environment': 'For',
    'runs.environment': 'Environment',
    'recurrence.days': 'Days',
    'recurrence.time': 'Time',
    'recurrence.expression': 'Cron expression',
    workingHours: 'Working hours',
    'workingHours.days': 'Working days',
    'workingHours.from': 'From',
    'workingHours.to': 'To',
    'window.start': 'Start',
    'window.end': 'End',
    'window.days': 'Days',
    'window.from': 'From',
    'window.to': 'To',
    'window.timeZone': 'Time zone',
    source: 'Campaign',
    'source.count': 'Runs',
    'source.repeats': 'Repeats',
    'source.services': 'Services',
    'workloads.maxRps': 'Highest load',
    'workloads.profiles': 'Workloads',
    'blastRadius.maxDurationSeconds': 'Longest fault',
    'blastRadius.maxErrorRate': 'Error budget',
    'blastRadius.replicas': 'Replicas',
    'blastRadius.replicas.count': 'Most replicas',
    'blastRadius.replicas.percent': 'Share of replicas',
  }),
);

/** A refusal names a field by its path in the request, which nobody at a form has seen. */
export function withFieldLabels(message: string): string {
  return message.replace(
    /(?<=^|[;.] )(?:narrowing\.)?([\w.]+): /g,
    (whole, path) => (LABELS.has(path) ? `${LABELS.get(path)}: ` : whole),
  );
}

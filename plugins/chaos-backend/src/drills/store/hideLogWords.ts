import { DrillReport, Suspect } from '@faultline/plugin-chaos-common';

type Evidence = Suspect['evidence'][number];

const HIDDEN: Evidence = {
  kind: 'logs',
  message: 'Its log lines changed. Only its owners can read them.',
};

function isQuote({ kind, message }: Evidence): boolean {
  return kind === 'logs' && message.includes('"');
}

function suspectsOf({ diagnosis }: DrillReport): Suspect[] {
  return diagnosis?.rootCause?.ranking ?? [];
}

export function quotesLogs(report: DrillReport): boolean {
  return suspectsOf(report).some(({ evidence }) => evidence.some(isQuote));
}

/** A report that quotes the logs of no service but those that `mayRead` allows. */
export function hideLogWords(
  report: DrillReport,
  mayRead: (service: string) => boolean = () => false,
): DrillReport {
  if (!quotesLogs(report)) return report;
  const copy = structuredClone(report);
  for (const suspect of suspectsOf(copy)) {
    if (mayRead(suspect.service)) continue;
    suspect.evidence = [
      ...new Set(suspect.evidence.map(each => (isQuote(each) ? HIDDEN : each))),
    ];
  }
  return copy;
}

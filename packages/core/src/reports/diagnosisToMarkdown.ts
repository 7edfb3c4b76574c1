import {
  AlertAudit,
  Detection,
  Diagnosis,
  RootCause,
  Spread,
} from '@faultline/plugin-chaos-common';
import { formatShare } from '../text/format';
import { list, section, table, text } from '../text/markdown';

function seconds(value: number | null): string {
  return value === null ? 'never' : `${value} s`;
}

function paragraphs(...blocks: string[][]): string[] {
  return blocks
    .filter(lines => lines.length > 0)
    .flatMap((lines, index) => (index ? ['', ...lines] : lines));
}

function detectionLines(detection: Detection): string[] {
  return paragraphs(
    [
      detection.seconds === null
        ? 'No change was detected.'
        : `A change was detected ${detection.seconds} s after the injection.`,
    ],
    table(
      ['Anomalous service', 'From', 'Signals'],
      detection.anomalous.map(each => [
        each.service,
        seconds(each.seconds),
        each.signals.join(', '),
      ]),
    ),
    table(
      [
        'Kind of signal',
        'Series changed',
        'Detects alone after',
        'Share of the evidence',
      ],
      detection.contributions.map(each =>
        each.series === 0
          ? [each.kind, 'none to watch', '', '']
          : [
              each.kind,
              `${each.changed} of ${each.series}`,
              seconds(each.seconds),
              formatShare(each.share),
            ],
      ),
    ),
  );
}

function rootCauseLines(
  { message, ranking }: RootCause,
  spread: Spread | null,
): string[] {
  return paragraphs(
    [text(message)],
    table(
      [
        'Service',
        'Score',
        'Evidence, from moving averages and estimated percentiles',
      ],
      ranking.map(({ service, score, evidence }) => [
        service,
        score.toFixed(2),
        evidence.map(each => each.message).join(' '),
      ]),
    ),
    list(
      spread?.edges.map(
        ({ from, to, carried }) =>
          carried && `It spread between ${to} and its caller ${from}.`,
      ) ?? [],
    ),
  );
}

function alertLines({
  message,
  alerts,
  services,
  proposedRule,
}: AlertAudit): string[] {
  const missing = services
    .filter(each => each.judgement === 'missing')
    .map(each => each.service);
  return paragraphs(
    [text(message)],
    table(
      ['Alert', 'Service', 'Fired after', 'Judgement', 'In Alertmanager'],
      alerts.map(each => [
        each.name,
        each.service,
        each.seconds === null ? '' : seconds(each.seconds),
        each.judgement,
        { true: 'yes', false: 'not seen', null: '' }[
          `${each.reachedAlertmanager}` as const
        ],
      ]),
    ),
    missing.length > 0
      ? [text(`Hurt without an alert: ${missing.join(', ')}.`)]
      : [],
    proposedRule ? ['The proposed rule:'] : [],
    proposedRule?.yaml
      .trimEnd()
      .split('\n')
      .map(line => `    ${line}`) ?? [],
  );
}

export function diagnosisToMarkdown(
  diagnosis: Diagnosis | undefined,
): string[] {
  if (!diagnosis) return [];
  const { detection, rootCause, spread, alerts } = diagnosis;
  return [
    ...section('Detection', detection ? detectionLines(detection) : []),
    ...section(
      'Root cause',
      rootCause ? rootCauseLines(rootCause, spread) : [],
    ),
    ...section('Alerts', alerts ? alertLines(alerts) : []),
  ];
}

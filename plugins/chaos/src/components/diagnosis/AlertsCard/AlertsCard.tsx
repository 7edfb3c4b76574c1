import { Text } from '@backstage/ui';
import {
  AlertAudit,
  AlertVerdict,
  AuditedAlert,
} from '@faultline/plugin-chaos-common';
import { formatSeconds } from '../../../format/numbers';
import { Tone } from '../../../format/tones';
import {
  Code,
  DataColumn,
  DataTable,
  Hint,
  Pill,
  Section,
  Topic,
} from '../../common';

const VERDICTS: Record<AlertVerdict, { label: string; tone: Tone }> = {
  alerted: { label: 'Alerted', tone: 'success' },
  missed: { label: 'Missed', tone: 'danger' },
  'too-short': { label: 'Too short to judge', tone: 'neutral' },
  unharmed: { label: 'None was due', tone: 'neutral' },
  unknown: { label: 'Unknown', tone: 'warning' },
};

const JUDGEMENTS: Record<
  AuditedAlert['judgement'],
  { label: string; tone: Tone }
> = {
  right: { label: 'Right', tone: 'success' },
  false: { label: 'False', tone: 'warning' },
  'already-firing': { label: 'Firing before', tone: 'neutral' },
  pending: { label: 'Only pending', tone: 'neutral' },
};

const COLUMNS: DataColumn<AuditedAlert>[] = [
  {
    title: 'Alert',
    isRowHeader: true,
    cell: ({ name, service, reachedAlertmanager }) => (
      <>
        {name}
        <Hint>
          {service}
          {reachedAlertmanager === false && ' · not seen in Alertmanager'}
        </Hint>
      </>
    ),
  },
  {
    title: 'Fired after',
    width: 100,
    cell: ({ seconds }) => (seconds === null ? '–' : formatSeconds(seconds)),
  },
  {
    title: 'Judgement',
    width: 130,
    cell: ({ judgement }) => (
      <Pill tone={JUDGEMENTS[judgement].tone}>
        {JUDGEMENTS[judgement].label}
      </Pill>
    ),
  },
];

export function AlertsCard({
  audit,
}: {
  audit: AlertAudit | null;
}): JSX.Element {
  const heading = {
    title: 'Alerts',
    description: 'Whether anyone would have been told.',
  };
  if (!audit) {
    return (
      <Section {...heading}>
        <Text as="p">
          Alerts were not audited. That takes an environment with Prometheus and
          an Alertmanager; if this one has them, the notes say what went wrong.
        </Text>
      </Section>
    );
  }
  const { verdict, message, alerts, services, proposedRule } = audit;
  const missing = services.filter(({ judgement }) => judgement === 'missing');
  return (
    <Section
      {...heading}
      actions={
        <Pill tone={VERDICTS[verdict].tone}>{VERDICTS[verdict].label}</Pill>
      }
    >
      <Text as="p">{message}</Text>
      {alerts.length > 0 && (
        <DataTable
          label="Alerts"
          columns={COLUMNS}
          items={alerts}
          keyOf={({ name, service }) => `${name} ${service}`}
        />
      )}
      {missing.length > 0 && (
        <Hint>
          Hurt without an alert:{' '}
          {missing.map(({ service }) => service).join(', ')}.
        </Hint>
      )}
      {proposedRule && (
        <Topic title="A rule that would have noticed">
          <Code text={proposedRule.yaml} name="the proposed rule" />
        </Topic>
      )}
    </Section>
  );
}

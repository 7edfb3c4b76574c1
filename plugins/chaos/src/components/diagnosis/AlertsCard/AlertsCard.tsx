import { Text } from '@backstage/ui';
import {
  AlertAudit,
  AlertVerdict,
  AuditedAlert,
} from '@faultline/plugin-chaos-common';
import { formatSeconds } from '../../../format/numbers';
import { Tone } from '../../../format/tones';
import { Translate, useTranslate } from '../../../translations';
import {
  Code,
  DataColumn,
  DataTable,
  Hint,
  Pill,
  Section,
  Topic,
} from '../../common';

function getVerdicts(
  t: Translate,
): Record<AlertVerdict, { label: string; tone: Tone }> {
  return {
    alerted: { label: t('diagnosis.alertsCard.alerted'), tone: 'success' },
    missed: { label: t('diagnosis.alertsCard.missed'), tone: 'danger' },
    'too-short': {
      label: t('diagnosis.alertsCard.tooShortToJudge'),
      tone: 'neutral',
    },
    unharmed: { label: t('diagnosis.alertsCard.noneWasDue'), tone: 'neutral' },
    unknown: { label: t('diagnosis.alertsCard.unknown'), tone: 'warning' },
  };
}

function getJudgements(
  t: Translate,
): Record<AuditedAlert['judgement'], { label: string; tone: Tone }> {
  return {
    right: { label: t('diagnosis.alertsCard.right'), tone: 'success' },
    false: { label: t('diagnosis.alertsCard.false'), tone: 'warning' },
    'already-firing': {
      label: t('diagnosis.alertsCard.firingBefore'),
      tone: 'neutral',
    },
    pending: { label: t('diagnosis.alertsCard.onlyPending'), tone: 'neutral' },
  };
}

function getColumns(t: Translate): DataColumn<AuditedAlert>[] {
  return [
    {
      title: t('diagnosis.alertsCard.alert'),
      isRowHeader: true,
      cell: ({ name, service, reachedAlertmanager }) => (
        <>
          {name}
          <Hint>
            {service}
            {reachedAlertmanager === false &&
              ` · ${t('diagnosis.alertsCard.notSeenInAlertmanager')}`}
          </Hint>
        </>
      ),
    },
    {
      title: t('diagnosis.alertsCard.firedAfter'),
      width: 100,
      cell: ({ seconds }) => (seconds === null ? '–' : formatSeconds(seconds)),
    },
    {
      title: t('diagnosis.alertsCard.judgement'),
      width: 130,
      cell: ({ judgement }) => (
        <Pill tone={getJudgements(t)[judgement].tone}>
          {getJudgements(t)[judgement].label}
        </Pill>
      ),
    },
  ];
}

export function AlertsCard({
  audit,
}: {
  audit: AlertAudit | null;
}): JSX.Element {
  const t = useTranslate();
  const heading = {
    title: t('diagnosis.alertsCard.alerts'),
    description: t('diagnosis.alertsCard.description'),
  };
  if (!audit) {
    return (
      <Section {...heading}>
        <Text as="p">{t('diagnosis.alertsCard.alertsWereNotAudited')}</Text>
      </Section>
    );
  }
  const { verdict, message, alerts, services, proposedRule } = audit;
  const missing = services.filter(({ judgement }) => judgement === 'missing');
  return (
    <Section
      {...heading}
      actions={
        <Pill tone={getVerdicts(t)[verdict].tone}>
          {getVerdicts(t)[verdict].label}
        </Pill>
      }
    >
      <Text as="p">{message}</Text>
      {alerts.length > 0 && (
        <DataTable
          label={t('diagnosis.alertsCard.alerts')}
          columns={getColumns(t)}
          items={alerts}
          keyOf={({ name, service }) => `${name} ${service}`}
        />
      )}
      {missing.length > 0 && (
        <Hint>
          {t('diagnosis.alertsCard.hurtWithoutAlert', {
            missing: missing.map(({ service }) => service).join(', '),
          })}
        </Hint>
      )}
      {proposedRule && (
        <Topic title={t('diagnosis.alertsCard.ruleToAdd')}>
          <Code
            text={proposedRule.yaml}
            name={t('diagnosis.alertsCard.proposedRule')}
          />
        </Topic>
      )}
    </Section>
  );
}

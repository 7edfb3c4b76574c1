import { Alert, Grid, Text } from '@backstage/ui';
import { AlertOutlook, SilencePreview } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';
import { Fold, Hint, Sentences, Stack, Topic } from '../../common';

/** Alerts with the same services and reason stand together, since an organisation has many rules. */
function Outlooks({ alerts }: { alerts: AlertOutlook[] }): JSX.Element {
  const t = useTranslate();
  const namesByRemark = new Map<string, string[]>();
  for (const { name, services, reason = '' } of alerts) {
    const remark = t('experiments.silencePanel.forServicesReason', {
      services: services.join(', '),
      reason,
    }).trim();
    namesByRemark.set(remark, [...(namesByRemark.get(remark) ?? []), name]);
  }
  return (
    <Stack gap="2">
      {[...namesByRemark].map(([remark, names]) => (
        <div key={remark} style={{ overflowWrap: 'anywhere' }}>
          <Text as="div">{names.join(', ')}</Text>
          <Hint>{remark}</Hint>
        </div>
      ))}
      {alerts.length === 0 && (
        <Text color="secondary">
          {t('experiments.silencePanel.noneWasFound')}
        </Text>
      )}
    </Stack>
  );
}

/** What on-call would and would not hear of a drill. */
export function SilencePanel({
  alerts,
}: {
  alerts: SilencePreview;
}): JSX.Element {
  const t = useTranslate();
  const { silenced, paging, otherRules, silences, doubts, failure } = alerts;
  if (failure)
    return (
      <Alert
        icon
        status="danger"
        title={t('experiments.silencePanel.itsAlertsWillPage')}
        description={t('experiments.silencePanel.description', { failure })}
      />
    );
  return (
    <Stack gap="3">
      <Grid.Root columns={{ initial: '1', sm: '2' }} gap="8">
        <Topic title={t('experiments.silencePanel.alertsThatWillBeSilenced')}>
          <Outlooks alerts={silenced} />
        </Topic>
        <Topic title={t('experiments.silencePanel.alertsThatCanStillPage')}>
          <Outlooks alerts={paging} />
          {otherRules > 0 && (
            <Hint>
              {t('experiments.silencePanel.noSeriesOfReach', {
                count: otherRules,
              })}
            </Hint>
          )}
        </Topic>
      </Grid.Root>
      {doubts.map(doubt => (
        <Alert
          key={doubt}
          icon
          status="warning"
          title={t('experiments.silencePanel.moreAlertsMayPage')}
          description={doubt}
        />
      ))}
      {silences.length > 0 && (
        <Fold
          title={t('experiments.silencePanel.silencesThatItSets', {
            count: silences.length,
          })}
        >
          <Sentences items={silences} isSmall />
        </Fold>
      )}
    </Stack>
  );
}

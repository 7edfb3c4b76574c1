import { Alert, Grid, Text } from '@backstage/ui';
import { AlertOutlook, SilencePreview } from '@faultline/plugin-chaos-common';
import { countOf } from '../../../format/words';
import { Fold, Hint, Sentences, Stack, Topic } from '../../common';

/** Alerts with the same services and reason stand together, since an organisation has many rules. */
function Outlooks({ alerts }: { alerts: AlertOutlook[] }): JSX.Element {
  const namesByRemark = new Map<string, string[]>();
  for (const { name, services, reason = '' } of alerts) {
    const remark = `For ${services.join(', ')}. ${reason}`.trim();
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
      {alerts.length === 0 && <Text color="secondary">None was found.</Text>}
    </Stack>
  );
}

/** What on-call would and would not hear of a drill. */
export function SilencePanel({
  alerts,
}: {
  alerts: SilencePreview;
}): JSX.Element {
  const { silenced, paging, otherRules, silences, doubts, failure } = alerts;
  if (failure)
    return (
      <Alert
        icon
        status="danger"
        title="Its alerts will page on-call, because they cannot be silenced"
        description={`${failure} The Set-up tab says how to mend it.`}
      />
    );
  return (
    <Stack gap="3">
      <Grid.Root columns={{ initial: '1', sm: '2' }} gap="8">
        <Topic title="Alerts that will be silenced">
          <Outlooks alerts={silenced} />
        </Topic>
        <Topic title="Alerts that can still page">
          <Outlooks alerts={paging} />
          {otherRules > 0 && (
            <Hint>
              No series of the reach was found in{' '}
              {countOf(otherRules, 'other rule')}.
            </Hint>
          )}
        </Topic>
      </Grid.Root>
      {doubts.map(doubt => (
        <Alert
          key={doubt}
          icon
          status="warning"
          title="More alerts may page"
          description={doubt}
        />
      ))}
      {silences.length > 0 && (
        <Fold title={`The ${countOf(silences.length, 'silence')} that it sets`}>
          <Sentences items={silences} isSmall />
        </Fold>
      )}
    </Stack>
  );
}

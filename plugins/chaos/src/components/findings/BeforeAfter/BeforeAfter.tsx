import { Grid, Link, Text } from '@backstage/ui';
import { FindingProof } from '@faultline/plugin-chaos-common';
import { statusOf } from '../../../api/describeFailure';
import { VERDICT_TONES } from '../../../format/tones';
import { useDrillPath } from '../../../hooks/useBasePath';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Hint, Loaded, Pill, Timestamp, Topic, Wrap } from '../../common';
import { ChangeTable } from '../ChangeTable';

function Run({
  title,
  run: { id, verdict, hypothesisHeld, summary, endedAt },
}: {
  title: string;
  run: FindingProof['before'];
}): JSX.Element {
  const t = useTranslate();
  const drillPath = useDrillPath();
  const state = hypothesisHeld === false ? 'failed' : verdict!;
  return (
    <Topic title={title}>
      <Wrap>
        <Pill tone={VERDICT_TONES[state]}>{t(`labels.state.${state}`)}</Pill>
        <Link href={drillPath(id)} variant="body-small">
          {t('findings.beforeAfter.report', {
            when: <Timestamp at={endedAt!} />,
          })}
        </Link>
      </Wrap>
      <Text variant="body-small">{summary}</Text>
    </Topic>
  );
}

/** The drill that showed a weakness, beside the one that closed its finding. */
export function BeforeAfter({ findingId }: { findingId: string }): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getFindingProof', [findingId], ON_DEMAND);
  const before = t('findings.beforeAfter.before');
  const after = t('findings.beforeAfter.after');
  if (query.error && statusOf(query.error) === 404)
    return <Hint>{t('findings.beforeAfter.noLongerKept')}</Hint>;
  return (
    <Loaded query={query} what={t('findings.beforeAfter.what')}>
      {proof => (
        <>
          <Grid.Root columns={{ initial: '1', sm: '2' }} gap="4">
            <Run title={before} run={proof.before} />
            <Run title={after} run={proof.after} />
          </Grid.Root>
          {proof.changes.length > 0 && (
            <ChangeTable
              label={t('findings.beforeAfter.figures')}
              before={before}
              now={after}
              changes={proof.changes}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

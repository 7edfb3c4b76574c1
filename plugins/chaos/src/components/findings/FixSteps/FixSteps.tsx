import { Alert, Checkbox, Flex, Link, Text } from '@backstage/ui';
import { Finding, FixProgress } from '@faultline/plugin-chaos-common';
import { ReactNode } from 'react';
import { shortName } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import { useDrillPath } from '../../../hooks/useBasePath';
import { Translate, useTranslate } from '../../../translations';
import { Bar, FailureAlert, Hint, Stack, Timestamp } from '../../common';

/** How many of the four steps each stage has behind it. */
const DONE: Record<FixProgress['stage'], number> = {
  opening: 0,
  closed: 0,
  open: 1,
  merged: 2,
  unseen: 2,
  deployed: 3,
  unproven: 3,
  proven: 4,
};

function whatNext(
  t: Translate,
  { drill, environment }: Finding,
  { stage, kind, number, rerunBy }: FixProgress,
): string | undefined {
  switch (stage) {
    case 'opening':
      return t('findings.fixSteps.next.opening');
    case 'open':
      return t(`findings.fixSteps.next.open.${kind}`);
    case 'closed':
      return number
        ? t('findings.fixSteps.next.closed')
        : t('findings.fixSteps.next.refused');
    case 'merged':
      return t('findings.fixSteps.next.merged', { environment });
    case 'unproven':
      return t('findings.fixSteps.next.unproven');
    case 'proven':
      return undefined;
    default:
      if (!drill) return t('findings.fixSteps.next.check');
      if (rerunBy) return t('findings.fixSteps.next.rerunning');
      return t(`findings.fixSteps.next.${stage}`, { environment });
  }
}

function Steps({
  progress: { stage, kind, createdAt, mergedAt, deployedAt },
  closedAt,
}: {
  progress: FixProgress;
  closedAt?: string;
}): JSX.Element {
  const t = useTranslate();
  const steps = [
    ['opened', createdAt],
    [kind === 'issue' ? 'resolved' : 'merged', mergedAt],
    ['deployed', deployedAt],
    ['proven', closedAt],
  ] as const;
  return (
    <Flex gap="2" role="list" aria-label={t('findings.fixSteps.steps')}>
      {steps.map(([step, at], index) => {
        const isDone = index < DONE[stage];
        const isCurrent = index === DONE[stage];
        const hasFailed = isCurrent && stage === 'unproven';
        return (
          <Flex
            key={step}
            role="listitem"
            aria-current={isCurrent ? 'step' : undefined}
            direction="column"
            gap="1"
            grow
            basis="0"
          >
            <Bar
              share={Number(isDone || hasFailed)}
              tone={hasFailed ? 'danger' : 'success'}
            />
            <Text color={isDone || hasFailed ? 'primary' : 'secondary'}>
              {t(`findings.fixSteps.step.${hasFailed ? 'unproven' : step}`)}
            </Text>
            {isDone && at && (
              <Hint>
                <Timestamp at={at} />
              </Hint>
            )}
          </Flex>
        );
      })}
    </Flex>
  );
}

/** A finding's pull request or issue, how far it has come, and what happens next. */
export function FixSteps({
  finding,
  progress,
}: {
  finding: Finding;
  progress: FixProgress;
}): JSX.Element {
  const t = useTranslate();
  const drillPath = useDrillPath();
  const { id, closure, forbidden } = finding;
  const { kind, title, stage, url, number, by, problem } = progress;
  const { canRerun, rerunBy, rerunDrillId } = progress;
  const choose = useAction((api, rerun: boolean) =>
    api.chooseFixRerun(id, { rerun }),
  );
  const name: ReactNode = url ? (
    <Link href={url} target="_blank" rel="noopener noreferrer">
      {t(`findings.fixSteps.numbered.${kind}`, { number: String(number) })}
    </Link>
  ) : (
    t(`findings.fixSteps.unnumbered.${kind}`)
  );
  return (
    <Stack gap="2">
      <Text style={{ overflowWrap: 'anywhere' }}>
        {t('findings.fixSteps.request', { name, title, by: shortName(by) })}
      </Text>
      {stage !== 'closed' && (
        <Steps progress={progress} closedAt={closure?.at} />
      )}
      {!closure && (
        <Text role="status" variant="body-small">
          {whatNext(t, finding, progress)}{' '}
          {rerunDrillId && (
            <Link href={drillPath(rerunDrillId)} variant="body-small">
              {t('findings.findingItem.seeRerun')}
            </Link>
          )}
        </Text>
      )}
      {!closure && problem && (
        <Alert icon status="warning" description={problem} />
      )}
      {canRerun && (
        <Checkbox
          isSelected={!!rerunBy}
          isDisabled={!!forbidden}
          isReadOnly={choose.isPending}
          onChange={rerun => choose.run(rerun)}
        >
          {t('findings.fixSteps.rerunByItself')}
        </Checkbox>
      )}
      <FailureAlert
        title={t('findings.fixSteps.couldNotChoose')}
        error={choose.error}
      />
    </Stack>
  );
}

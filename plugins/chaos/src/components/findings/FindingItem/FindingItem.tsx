import { Flex, Grid, Link, Text } from '@backstage/ui';
import { Finding, FindingStatus } from '@faultline/plugin-chaos-common';
import { Tone } from '../../../format/tones';
import { shortName } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useTranslate } from '../../../translations';
import {
  Code,
  Hint,
  Pill,
  Sentences,
  ServiceLink,
  Stack,
  Timestamp,
  Topic,
  Wrap,
} from '../../common';
import { BeforeAfter } from '../BeforeAfter';
import { FixSteps } from '../FixSteps';
import { FindingActions } from './FindingActions';

const TONES: Record<FindingStatus, Tone> = {
  open: 'danger',
  accepted: 'warning',
  closed: 'success',
};

function Standing({ finding }: { finding: Finding }): JSX.Element | null {
  const t = useTranslate();
  const { status, acceptance, closure } = finding;
  const drillPath = useDrillPath();
  if (closure) {
    return (
      <Text>
        {t('findings.findingItem.closed', {
          when: <Timestamp at={closure.at} />,
          message: closure.message,
          link: closure.drillId && (
            <Link href={drillPath(closure.drillId)}>
              {t('findings.findingItem.seeRerun')}
            </Link>
          ),
        })}
      </Text>
    );
  }
  return acceptance ? (
    <Text style={{ overflowWrap: 'anywhere' }}>
      {status === 'accepted'
        ? t('findings.findingItem.acceptedItUntil', {
            by: shortName(acceptance.by),
            until: acceptance.until,
            reason: acceptance.reason,
          })
        : t('findings.findingItem.hadAcceptedItUntil', {
            by: shortName(acceptance.by),
            until: acceptance.until,
            reason: acceptance.reason,
          })}
    </Text>
  ) : null;
}

export function FindingItem({
  finding,
  showsService,
}: {
  finding: Finding;
  showsService?: boolean;
}): JSX.Element {
  const t = useTranslate();
  const { title, status, drill, owner, yaml, replay, callers } = finding;
  const { id, closure, fixOffer, fixProgress } = finding;
  const steps = fixProgress && (
    <FixSteps finding={finding} progress={fixProgress} />
  );
  const drillPath = useDrillPath();
  return (
    <Flex
      role="article"
      aria-label={title}
      direction="column"
      gap="3"
      pt="4"
      style={{ borderTop: '1px solid var(--bui-border-1)' }}
    >
      <Stack gap="1">
        <Wrap>
          <Pill tone={TONES[status]}>
            {t(`labels.findingStatus.${status}`)}
          </Pill>
          <Text as="h3" weight="bold">
            {title}
          </Text>
        </Wrap>
        <Wrap>
          {showsService && (
            <ServiceLink
              service={finding.service}
              entityRef={finding.entityRef}
            />
          )}
          <Hint>
            {owner ? shortName(owner) : t('findings.findingItem.noOwner')} ·{' '}
            {finding.environment} ·{' '}
            {drill
              ? t('findings.findingItem.seenInDrills', {
                  count: finding.timesSeen,
                })
              : t('findings.findingItem.staticCheck')}{' '}
            ·{' '}
            {t('findings.findingItem.opened', {
              when: <Timestamp at={finding.openedAt} />,
            })}
          </Hint>
        </Wrap>
        {callers && status !== 'closed' && (
          <Text>
            {t('findings.findingItem.toBeFixedIn', {
              callers: callers
                .map(
                  caller =>
                    `${caller.service}${
                      caller.owner ? ` (${shortName(caller.owner)})` : ''
                    }`,
                )
                .join(', '),
            })}
          </Text>
        )}
      </Stack>{' '}
      <Standing finding={finding} />
      {closure && fixProgress?.mergedAt && steps}
      {closure?.drillId && <BeforeAfter findingId={id} />}
      {status !== 'closed' && (
        <>
          <Grid.Root columns={{ initial: '1', sm: '2' }} gap="4">
            <Topic title={t('findings.findingItem.evidence')}>
              <Sentences items={finding.evidence} isSmall />
              {drill && (
                <Link href={drillPath(drill.id)} variant="body-small">
                  {t('findings.findingItem.report', { title: drill.title })}
                </Link>
              )}
            </Topic>
            <Topic title={t('findings.findingItem.remedy')}>
              <Sentences items={finding.remedy} isSmall />
              {fixOffer?.kind === 'pull-request' && (
                <Text variant="body-small" weight="bold">
                  {t('findings.findingItem.fix', { title: fixOffer.title })}
                </Text>
              )}
            </Topic>
          </Grid.Root>
          {yaml && (
            <Code text={yaml} name={t('findings.findingItem.proposedRule')} />
          )}
          {replay && (
            <Code
              text={replay}
              name={t('findings.findingItem.commandThatReplaysIt')}
            />
          )}
          {steps}
          <FindingActions finding={finding} />
        </>
      )}
    </Flex>
  );
}

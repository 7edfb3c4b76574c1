import { Flex, Grid, Link, Text } from '@backstage/ui';
import { Finding, FindingStatus } from '@faultline/plugin-chaos-common';
import { Tone } from '../../../format/tones';
import { countOf, shortName, toLabel } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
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
import { FindingActions } from './FindingActions';

const TONES: Record<FindingStatus, Tone> = {
  open: 'danger',
  accepted: 'warning',
  closed: 'success',
};

function Standing({ finding }: { finding: Finding }): JSX.Element | null {
  const { status, acceptance, closure } = finding;
  const drillPath = useDrillPath();
  if (closure) {
    return (
      <Text>
        Closed <Timestamp at={closure.at} />. {closure.message}{' '}
        {closure.drillId && (
          <Link href={drillPath(closure.drillId)}>See the rerun</Link>
        )}
      </Text>
    );
  }
  return acceptance ? (
    <Text style={{ overflowWrap: 'anywhere' }}>
      {shortName(acceptance.by)}{' '}
      {status === 'accepted' ? 'accepted' : 'had accepted'} it until{' '}
      {acceptance.until}: {acceptance.reason}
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
  const { title, status, drill, owner, yaml, replay, callers } = finding;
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
          <Pill tone={TONES[status]}>{toLabel(status)}</Pill>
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
            {owner ? shortName(owner) : 'No owner'} · {finding.environment} ·{' '}
            {drill
              ? `seen in ${countOf(finding.timesSeen, 'drill')}`
              : 'static check'}{' '}
            · opened <Timestamp at={finding.openedAt} />
          </Hint>
        </Wrap>
        {callers && status !== 'closed' && (
          <Text>
            To be fixed in{' '}
            {callers
              .map(
                caller =>
                  `${caller.service}${
                    caller.owner ? ` (${shortName(caller.owner)})` : ''
                  }`,
              )
              .join(', ')}
            .
          </Text>
        )}
      </Stack>{' '}
      <Standing finding={finding} />
      {status !== 'closed' && (
        <>
          <Grid.Root columns={{ initial: '1', sm: '2' }} gap="4">
            <Topic title="Evidence">
              <Sentences items={finding.evidence} isSmall />
              {drill && (
                <Link href={drillPath(drill.id)} variant="body-small">
                  Report: {drill.title}
                </Link>
              )}
            </Topic>
            <Topic title="Remedy">
              <Sentences items={finding.remedy} isSmall />
            </Topic>
          </Grid.Root>
          {yaml && <Code text={yaml} name="the proposed rule" />}
          {replay && <Code text={replay} name="the command that replays it" />}
          <FindingActions finding={finding} />
        </>
      )}
    </Flex>
  );
}

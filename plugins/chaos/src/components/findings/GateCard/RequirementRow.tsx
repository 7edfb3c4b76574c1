import { Flex, Link, Text } from '@backstage/ui';
import { GateRequirement } from '@faultline/plugin-chaos-common';
import { Tone } from '../../../format/tones';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useTranslate } from '../../../translations';
import { Hint, Pill, Prose, Stack } from '../../common';

const TONES: Record<GateRequirement['status'], Tone> = {
  met: 'success',
  excused: 'neutral',
  missing: 'warning',
  failed: 'danger',
};

export function RequirementRow({
  requirement: { title, status, detail, drillId },
}: {
  requirement: GateRequirement;
}): JSX.Element {
  const t = useTranslate();
  const drillPath = useDrillPath();
  return (
    <Flex
      role="listitem"
      justify="between"
      align="start"
      gap="2"
      style={{ overflowWrap: 'anywhere' }}
    >
      <Stack gap="0">
        {drillId ? (
          <Link href={drillPath(drillId)}>{title}</Link>
        ) : (
          <Text>{title}</Text>
        )}
        <Hint>
          <Prose>{detail}</Prose>
        </Hint>
      </Stack>
      <Pill tone={TONES[status]}>
        {t(`findings.gateCard.status.${status}`)}
      </Pill>
    </Flex>
  );
}

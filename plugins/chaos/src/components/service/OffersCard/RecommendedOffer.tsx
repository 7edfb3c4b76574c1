import { Button, Flex, Text } from '@backstage/ui';
import { Experiment, Offer } from '@faultline/plugin-chaos-common';
import { formatRate, formatSeconds } from '../../../format/numbers';
import { countOf } from '../../../format/words';
import { Hint, Pill, Wrap } from '../../common';

function describeReplicas({ blastRadius: { replicas } }: Experiment): string {
  if (replicas === 'all') return 'all replicas';
  return 'count' in replicas
    ? countOf(replicas.count, 'replica')
    : `${replicas.percent}% of replicas`;
}

export function RecommendedOffer({
  offer,
  onPreview,
}: {
  offer: Offer;
  onPreview(): void;
}): JSX.Element {
  const { fault, workload } = offer.experiment;
  const facts = [
    formatSeconds(fault.durationSeconds),
    describeReplicas(offer.experiment),
    workload.profile === 'existing'
      ? 'existing traffic'
      : `load of ${formatRate(workload.rps)}`,
    `runner ${offer.runner}`,
  ];
  return (
    <Flex
      direction="column"
      gap="2"
      p="4"
      bg="neutral"
      style={{
        borderRadius: 'var(--bui-radius-3)',
        border: '1px solid var(--bui-announcement-border)',
      }}
    >
      <Pill tone="info">Recommended</Pill>
      <Text as="h3" variant="title-x-small" weight="bold">
        {offer.title}
      </Text>
      <Text>{offer.reason}</Text>
      <Wrap justify="between">
        <Hint>{facts.join(' · ')}</Hint>
        <Button size="medium" onPress={onPreview}>
          Preview and run
        </Button>
      </Wrap>
    </Flex>
  );
}

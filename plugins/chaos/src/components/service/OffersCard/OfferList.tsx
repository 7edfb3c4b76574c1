import { Button, Flex, Text } from '@backstage/ui';
import { Experiment, Offer } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatRate, formatSeconds } from '../../../format/numbers';
import { countOf } from '../../../format/words';
import { Hint, Pill, Stack, Topic, Wrap } from '../../common';

const SHOWN_AT_FIRST = 3;

function describeReplicas({ blastRadius: { replicas } }: Experiment): string {
  if (replicas === 'all') return 'all replicas';
  return 'count' in replicas
    ? countOf(replicas.count, 'replica')
    : `${replicas.percent}% of replicas`;
}

function Recommended({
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

export function OfferList({
  offers,
  onPreview,
}: {
  offers: Offer[];
  onPreview(offer: Offer): void;
}): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const recommended = offers.find(offer => offer.recommended);
  const further = offers.filter(offer => offer !== recommended);
  return (
    <>
      {recommended && (
        <Recommended
          offer={recommended}
          onPreview={() => onPreview(recommended)}
        />
      )}
      {further.length > 0 && (
        <Topic title="Further drills">
          {further
            .slice(0, showsAll ? undefined : SHOWN_AT_FIRST)
            .map((offer, index) => (
              <Flex key={index} justify="between" align="center" py="1">
                <Stack gap="0">
                  <Text>{offer.title}</Text>
                  <Hint>{offer.reason}</Hint>
                </Stack>
                <Button
                  variant="secondary"
                  aria-label={`Preview: ${offer.title}`}
                  onPress={() => onPreview(offer)}
                >
                  Preview
                </Button>
              </Flex>
            ))}
          {further.length > SHOWN_AT_FIRST && (
            <Button variant="tertiary" onPress={() => setShowsAll(!showsAll)}>
              {showsAll ? 'Show fewer' : `Show all ${further.length}`}
            </Button>
          )}
        </Topic>
      )}
    </>
  );
}

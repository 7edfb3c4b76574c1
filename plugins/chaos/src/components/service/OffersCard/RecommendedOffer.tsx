import { Button, Flex, Text } from '@backstage/ui';
import { Offer } from '@faultline/plugin-chaos-common';
import { describeReplicas } from '../../../format/describeReplicas';
import { formatRate, formatSeconds } from '../../../format/numbers';
import { useTranslate } from '../../../translations';
import { Hint, Pill, Wrap } from '../../common';

export function RecommendedOffer({
  offer,
  onPreview,
}: {
  offer: Offer;
  onPreview(): void;
}): JSX.Element {
  const t = useTranslate();
  const { fault, workload } = offer.experiment;
  const facts = [
    formatSeconds(fault.durationSeconds),
    describeReplicas(t, offer.experiment.blastRadius.replicas),
    workload.profile === 'existing'
      ? t('service.recommendedOffer.existingTraffic')
      : t('service.recommendedOffer.loadOf', { rps: formatRate(workload.rps) }),
    t('service.recommendedOffer.runner', { runner: offer.runner }),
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
      <Pill tone="info">{t('service.recommendedOffer.recommended')}</Pill>
      <Text as="h3" variant="title-x-small" weight="bold">
        {offer.title}
      </Text>
      <Text>{offer.reason}</Text>
      <Wrap justify="between">
        <Hint>{facts.join(' · ')}</Hint>
        <Button size="medium" onPress={onPreview}>
          {t('service.recommendedOffer.previewAndRun')}
        </Button>
      </Wrap>
    </Flex>
  );
}

import { Button, Flex, Text } from '@backstage/ui';
import { Offer } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';
import { Hint, Stack } from '../../common';

export function OfferRow({
  offer: { title, reason },
  onPreview,
}: {
  offer: Pick<Offer, 'title' | 'reason'>;
  onPreview(): void;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Flex justify="between" align="center">
      <Stack gap="0">
        <Text>{title}</Text>
        <Hint>{reason}</Hint>
      </Stack>
      <Button
        variant="secondary"
        aria-label={t('service.offerRow.preview', { title })}
        onPress={onPreview}
      >
        {t('service.offerRow.previewText')}
      </Button>
    </Flex>
  );
}

import { Button, Flex, Text } from '@backstage/ui';
import { Offer } from '@faultline/plugin-chaos-common';
import { Hint, Stack } from '../../common';

export function OfferRow({
  offer: { title, reason },
  onPreview,
}: {
  offer: Pick<Offer, 'title' | 'reason'>;
  onPreview(): void;
}): JSX.Element {
  return (
    <Flex justify="between" align="center">
      <Stack gap="0">
        <Text>{title}</Text>
        <Hint>{reason}</Hint>
      </Stack>
      <Button
        variant="secondary"
        aria-label={`Preview: ${title}`}
        onPress={onPreview}
      >
        Preview
      </Button>
    </Flex>
  );
}

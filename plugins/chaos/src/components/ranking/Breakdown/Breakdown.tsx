import { Flex, Text } from '@backstage/ui';
import { Factor } from '@faultline/plugin-chaos-common';
import { formatScore } from '../../../format/numbers';
import { Bar, Hint, Stack } from '../../common';

/** The factors of a risk, each with what it rests on. */
export function Breakdown({ factors }: { factors: Factor[] }): JSX.Element {
  return (
    <Stack>
      {factors.map(factor => (
        <Stack key={factor.id} gap="1">
          <Flex justify="between">
            <Text weight="bold">{factor.label}</Text>
            <Text weight="bold">{formatScore(factor.value)}</Text>
          </Flex>
          <Bar share={factor.value} tone="info" />
          {factor.details.map((detail, index) => (
            <Hint key={index}>{detail}</Hint>
          ))}
        </Stack>
      ))}
    </Stack>
  );
}

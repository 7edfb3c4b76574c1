import { Flex } from '@backstage/ui';
import { Hint } from '../Hint';
import { Wrap } from '../Wrap';

export function Legend({
  entries,
}: {
  entries: { label: string; color: string; shape?: 'dashed' | 'area' }[];
}): JSX.Element {
  return (
    <Wrap gap="4">
      {entries.map(({ label, color, shape = 'solid' }) => (
        <Flex key={label} gap="2" align="center">
          <span
            style={
              shape === 'area'
                ? { width: 18, height: 12, background: color, opacity: 0.3 }
                : { width: 18, borderTop: `2px ${shape} ${color}` }
            }
          />
          <Hint>{label}</Hint>
        </Flex>
      ))}
    </Wrap>
  );
}

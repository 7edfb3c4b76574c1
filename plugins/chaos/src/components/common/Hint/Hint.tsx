import { Text } from '@backstage/ui';
import { ReactNode } from 'react';
import { Prose } from '../Prose';

/** Small secondary text. */
export function Hint({ children }: { children: ReactNode }): JSX.Element {
  return (
    <Text
      as="div"
      variant="body-small"
      color="secondary"
      style={{ overflowWrap: 'anywhere' }}
    >
      <Prose>{children}</Prose>
    </Text>
  );
}

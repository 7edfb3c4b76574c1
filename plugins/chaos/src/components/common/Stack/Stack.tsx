import { Flex, Space } from '@backstage/ui';
import { ReactNode } from 'react';

export function Stack({
  gap = '4',
  children,
}: {
  gap?: Space;
  children: ReactNode;
}): JSX.Element {
  return (
    <Flex direction="column" gap={gap} style={{ minWidth: 0 }}>
      {children}
    </Flex>
  );
}

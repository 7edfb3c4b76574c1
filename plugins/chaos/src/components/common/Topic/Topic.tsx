import { Flex, Text } from '@backstage/ui';
import { ReactNode } from 'react';

/** A titled part of a section or dialog. */
export function Topic(props: {
  title: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <Flex direction="column" gap="2" style={{ minWidth: 0 }}>
      <Text as="h3" weight="bold">
        {props.title}
      </Text>
      {props.children}
    </Flex>
  );
}

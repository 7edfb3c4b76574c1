import { Flex, Text } from '@backstage/ui';
import { ReactNode } from 'react';
import { Prose } from '../Prose';

/** What stands in for a list without items: why, and the next step. */
export function Empty(props: {
  title: string;
  children: ReactNode;
  action?: ReactNode;
}): JSX.Element {
  return (
    <Flex
      direction="column"
      align="center"
      gap="2"
      p="6"
      style={{
        textAlign: 'center',
        border: '1px dashed var(--bui-border-1)',
        borderRadius: 'var(--bui-radius-3)',
      }}
    >
      <Text weight="bold">{props.title}</Text>
      <Text color="secondary" style={{ maxWidth: 560 }}>
        <Prose>{props.children}</Prose>
      </Text>
      {props.action}
    </Flex>
  );
}

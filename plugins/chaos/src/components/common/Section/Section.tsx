import { Card, Flex, Text } from '@backstage/ui';
import { ReactNode, useId } from 'react';
import { Hint } from '../Hint';

/** A card with a heading. Every view is a column or grid of these. */
export function Section(props: {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}): JSX.Element {
  const headingId = useId();
  return (
    <Card
      role="region"
      aria-labelledby={headingId}
      style={{
        padding: 'var(--bui-space-5)',
        overflow: 'visible',
        minWidth: 0,
      }}
    >
      <Flex direction="column" gap="4">
        <Flex justify="between" align="start" style={{ flexWrap: 'wrap' }}>
          <Flex direction="column" gap="1" grow basis="200px">
            <Text as="h2" id={headingId} variant="body-large" weight="bold">
              {props.title}
            </Text>
            {props.description && <Hint>{props.description}</Hint>}
          </Flex>
          {props.actions && (
            <Flex gap="2" align="center">
              {props.actions}
            </Flex>
          )}
        </Flex>
        {props.children}
      </Flex>
    </Card>
  );
}

import { Flex, FlexProps } from '@backstage/ui';

/** A row that breaks onto further lines. */
export function Wrap({ style, ...props }: FlexProps): JSX.Element {
  return (
    <Flex
      gap="2"
      align="center"
      style={{ flexWrap: 'wrap', ...style }}
      {...props}
    />
  );
}

import { Flex, FlexProps } from '@backstage/ui';

/** A row that breaks onto further lines. */
export function Wrap(props: FlexProps): JSX.Element {
  return (
    <Flex gap="2" align="center" style={{ flexWrap: 'wrap' }} {...props} />
  );
}

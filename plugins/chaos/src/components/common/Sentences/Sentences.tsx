import { Text } from '@backstage/ui';
import { Prose } from '../Prose';

export function Sentences({
  items,
  isSmall,
}: {
  items: string[];
  isSmall?: boolean;
}): JSX.Element {
  return (
    <ul
      style={{
        margin: 0,
        paddingLeft: 18,
        display: 'grid',
        gap: 4,
        listStyle: 'disc',
        overflowWrap: 'anywhere',
      }}
    >
      {items.map((item, index) => (
        <li key={index}>
          <Text
            as="div"
            variant={isSmall ? 'body-small' : 'body-medium'}
            style={{ color: 'inherit' }}
          >
            <Prose>{item}</Prose>
          </Text>
        </li>
      ))}
    </ul>
  );
}

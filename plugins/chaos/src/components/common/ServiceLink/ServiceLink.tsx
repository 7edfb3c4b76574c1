import { Link, Text } from '@backstage/ui';
import { useServicePath } from '../../../hooks/useServicePath';

/** A service's name, leading to its Chaos tab where it is in the catalog. */
export function ServiceLink({
  service,
  entityRef,
}: {
  service: string;
  entityRef?: string;
}): JSX.Element {
  const servicePath = useServicePath();
  return entityRef ? (
    <Link href={servicePath(entityRef)} weight="bold">
      {service}
    </Link>
  ) : (
    <Text weight="bold">{service}</Text>
  );
}

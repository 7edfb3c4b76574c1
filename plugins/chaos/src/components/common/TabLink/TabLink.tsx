import { ButtonLink } from '@backstage/ui';
import { useBasePath } from '../../../hooks/useBasePath';

/** Leads from one tab of the Chaos page to another. */
export function TabLink({
  to,
  children,
}: {
  to: string;
  children: string;
}): JSX.Element {
  return (
    <ButtonLink variant="secondary" href={`${useBasePath()}/${to}`}>
      {children}
    </ButtonLink>
  );
}

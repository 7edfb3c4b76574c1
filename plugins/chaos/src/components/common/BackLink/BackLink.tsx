import { Link } from '@backstage/ui';

/** Leads from one item to the list that it is in. */
export function BackLink({
  href,
  label,
}: {
  href: string;
  label: string;
}): JSX.Element {
  return (
    <div>
      <Link href={href} color="secondary" standalone>
        ← {label}
      </Link>
    </div>
  );
}

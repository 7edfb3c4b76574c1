import { Hint, Section } from '../../common';
import { useResilience } from '../../../hooks/useResilience';
import { FindingList } from '../FindingList';

export function FindingsCard({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element {
  const forbidden = useResilience(entityRef).data?.forbidden;
  return (
    <Section
      title="Findings"
      description="Each stays open until a rerun passes, or the owner accepts it."
    >
      <FindingList filter={{ entityRef }} pageSize={3} forbidden={forbidden} />
      {forbidden && <Hint>{forbidden}</Hint>}
    </Section>
  );
}

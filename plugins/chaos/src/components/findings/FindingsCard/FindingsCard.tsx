import { Section } from '../../common';
import { FindingList } from '../FindingList';

export function FindingsCard({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element {
  return (
    <Section
      title="Findings"
      description="Each stays open until a rerun passes, or the owner accepts it."
    >
      <FindingList filter={{ entityRef }} pageSize={3} />
    </Section>
  );
}

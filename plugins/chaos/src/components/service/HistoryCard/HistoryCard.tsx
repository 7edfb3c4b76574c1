import { Empty, Section } from '../../common';
import { DrillTable } from '../../drills/DrillTable';

export function HistoryCard({ entityRef }: { entityRef: string }): JSX.Element {
  return (
    <Section title="History">
      <DrillTable
        label="History"
        filter={{ entityRef }}
        pageSize={5}
        empty={
          <Empty title="No drills yet">
            Preview the recommended drill above. Nothing happens until you start
            it.
          </Empty>
        }
      />
    </Section>
  );
}

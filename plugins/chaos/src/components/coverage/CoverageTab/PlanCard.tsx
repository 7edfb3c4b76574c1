import { Button, NumberField, Text } from '@backstage/ui';
import {
  CoverageQuery,
  MAX_SEED,
  PlannedExperiment,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatSeconds } from '../../../format/numbers';
import { countOf, toLabel } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import {
  DataColumn,
  DataTable,
  Empty,
  Fold,
  Hint,
  Loaded,
  Section,
  Sentences,
  ServiceLink,
  Stack,
} from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';

const COUNT = 10;

type Row = PlannedExperiment & { position: number };

function columnsOf(onPreview: (row: Row) => void): DataColumn<Row>[] {
  return [
    {
      title: 'Service',
      width: 150,
      cell: row => (
        <ServiceLink service={row.cell.service} entityRef={row.entityRef} />
      ),
    },
    {
      title: 'Experiment',
      isRowHeader: true,
      cell: row => (
        <Stack gap="0">
          <Text>{row.title}</Text>
          <Hint>{row.reason}</Hint>
        </Stack>
      ),
    },
    {
      title: 'Workload',
      width: 110,
      cell: row => toLabel(row.experiment.workload.profile),
    },
    {
      title: 'Duration',
      width: 100,
      cell: row => formatSeconds(row.experiment.fault.durationSeconds),
    },
    {
      title: 'Environment',
      width: 120,
      cell: row => row.experiment.blastRadius.environment,
    },
    {
      title: 'Run',
      width: 110,
      cell: row => (
        <Button
          variant="secondary"
          aria-label={`Preview: ${row.title}, ${row.cell.profile}`}
          onPress={() => onPreview(row)}
        >
          Preview
        </Button>
      ),
    },
  ];
}

/** Asks who may start it only for the one that is opened. */
function PlannedPreview({
  planned,
  onClose,
}: {
  planned: PlannedExperiment;
  onClose(): void;
}): JSX.Element {
  const { entityRef, title, experiment } = planned;
  const offers = useQuery('getOffers', [
    { entityRef, environment: experiment.blastRadius.environment },
  ]);
  return (
    <PreviewDialog
      title={title}
      experiment={experiment}
      forbidden={offers.data?.forbidden}
      onClose={onClose}
    />
  );
}

export function PlanCard({ filter }: { filter: CoverageQuery }): JSX.Element {
  const [seed, setSeed] = useState(0);
  const [chosen, setChosen] = useState<PlannedExperiment>();
  const query = useQuery('getPlan', [{ ...filter, count: COUNT, seed }], {
    keepPreviousData: true,
  });
  return (
    <Section
      title="Next experiments"
      description="By risk and by what is uncovered, from the deterministic proposer. The same seed gives the same plan."
      actions={
        <>
          <Hint>Seed</Hint>
          <NumberField
            aria-label="Seed"
            value={seed}
            minValue={0}
            maxValue={MAX_SEED}
            formatOptions={{ maximumFractionDigits: 0, useGrouping: false }}
            onChange={value => setSeed(value || 0)}
            style={{ width: 120 }}
          />
        </>
      }
    >
      <Loaded query={query} what="the plan">
        {({ items, skipped }) => (
          <>
            {items.length === 0 ? (
              <Empty title="Nothing can be planned">
                None of these services can be drilled now. Each one's Chaos tab
                says why.
              </Empty>
            ) : (
              <DataTable
                label="Next experiments"
                columns={columnsOf(setChosen)}
                items={items.map((item, position) => ({ ...item, position }))}
                keyOf={row => `${row.position}`}
                isStale={query.isLoading}
                minWidth={820}
              />
            )}
            {skipped.length > 0 && (
              <Fold
                title={`${countOf(skipped.length, 'service')} skipped, and why`}
              >
                <Sentences
                  isSmall
                  items={skipped.map(
                    ({ service, reason }) => `${service}: ${reason}`,
                  )}
                />
              </Fold>
            )}
          </>
        )}
      </Loaded>
      {chosen && (
        <PlannedPreview planned={chosen} onClose={() => setChosen(undefined)} />
      )}
    </Section>
  );
}

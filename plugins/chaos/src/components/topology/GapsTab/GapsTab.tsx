import { Grid, Text } from '@backstage/ui';
import { Gap, GAP_KINDS, GapKind } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatCount } from '../../../format/numbers';
import { useQuery } from '../../../hooks/useQuery';
import {
  Code,
  Empty,
  Hint,
  Loaded,
  Pager,
  Pill,
  Section,
  Segments,
  Stack,
  TabLink,
} from '../../common';

const PAGE_SIZE = 20;

const LABELS: Record<GapKind, string> = {
  'unmatched-name': 'Not in the catalog',
  'undeclared-edge': 'Traced, not declared',
  'unseen-edge': 'Declared, never seen',
};

function GapRow({ gap }: { gap: Gap }): JSX.Element {
  return (
    <Grid.Root
      columns={{ initial: '1', sm: '2' }}
      gap="6"
      pt="4"
      style={{ borderTop: '1px solid var(--bui-border-1)' }}
    >
      <Stack gap="1">
        <Pill>{LABELS[gap.kind]}</Pill>
        <Text as="h3" weight="bold">
          {gap.service}
          {gap.dependency && ` → ${gap.dependency}`}
        </Text>
        <Text>{gap.message}</Text>
      </Stack>
      <Stack gap="1">
        <Hint>{gap.fix.instruction}</Hint>
        <Code text={gap.fix.yaml} name={`the fix for ${gap.service}`} />
      </Stack>
    </Grid.Root>
  );
}

export function GapsTab(): JSX.Element {
  const [{ kind, offset }, setView] = useState<{
    kind?: GapKind;
    offset: number;
  }>({ offset: 0 });
  const query = useQuery('getGaps', [{ kind, offset, limit: PAGE_SIZE }], {
    keepPreviousData: true,
  });
  return (
    <Section
      title="Catalog gaps"
      description="Where the catalog and what was observed disagree, each with the lines that fix it."
    >
      <Loaded query={query} what="the gaps">
        {({ items, total, counts }) => (
          <>
            <div>
              <Segments
                label="Kind of gap"
                options={[
                  { id: 'all', label: 'All' },
                  ...GAP_KINDS.map(id => ({
                    id,
                    label: `${LABELS[id]} (${formatCount(counts[id])})`,
                  })),
                ]}
                value={kind ?? 'all'}
                onChange={id =>
                  setView({
                    kind: GAP_KINDS.find(known => known === id),
                    offset: 0,
                  })
                }
              />
            </div>
            {items.length === 0 && (
              <Empty
                title={kind ? 'No gaps of this kind' : 'No gaps'}
                action={<TabLink to="sources">Check the sources</TabLink>}
              >
                Gaps are found by comparing the catalog with traces and
                incidents. Without those, none can be found.
              </Empty>
            )}
            {items.map(gap => (
              <GapRow
                key={`${gap.kind} ${gap.service} ${gap.dependency}`}
                gap={gap}
              />
            ))}
            <Pager
              offset={offset}
              pageSize={PAGE_SIZE}
              total={total}
              onChange={next => setView({ kind, offset: next })}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}

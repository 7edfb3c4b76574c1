import { Flex, Text } from '@backstage/ui';
import { Neighbour } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { STRENGTH_TONES } from '../../../format/tones';
import { countOf, toLabel } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import {
  Hint,
  Loaded,
  Pager,
  Pill,
  Section,
  ServiceLink,
  Stack,
  Topic,
} from '../../common';
import { EdgeEvidence } from '../../findings/EdgeEvidence';

const PAGE_SIZE = 8;

function describeEdge({ async, declared, traced, calls }: Neighbour): string {
  return [
    async && 'async',
    calls > 0 && countOf(calls, 'traced call'),
    !declared && 'not declared in the catalog',
    !traced && 'not seen in traces',
  ]
    .filter(Boolean)
    .join(' · ');
}

function Neighbours({
  title,
  items,
  none,
  entityRef,
  side,
}: {
  title: string;
  items: Neighbour[];
  none: string;
  entityRef: string;
  side: 'dependent' | 'dependency';
}): JSX.Element {
  const [offset, setOffset] = useState(0);
  return (
    <Topic title={`${title} (${items.length})`}>
      {items.length === 0 && <Text color="secondary">{none}</Text>}
      {items.slice(offset, offset + PAGE_SIZE).map(neighbour => (
        <Flex
          key={`${neighbour.service} ${neighbour.async}`}
          justify="between"
          align="center"
          gap="2"
        >
          <Stack gap="0">
            <ServiceLink
              service={neighbour.service}
              entityRef={neighbour.entityRef}
            />
            <Hint>{describeEdge(neighbour)}</Hint>
            <EdgeEvidence
              entityRef={entityRef}
              neighbour={neighbour.service}
              side={side}
            />
          </Stack>
          <Pill tone={STRENGTH_TONES[neighbour.strength]}>
            {toLabel(neighbour.strength)}
          </Pill>
        </Flex>
      ))}
      <Pager
        offset={offset}
        pageSize={PAGE_SIZE}
        total={items.length}
        onChange={setOffset}
      />
    </Topic>
  );
}

export function NeighboursCard({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element {
  const query = useQuery('getServiceRanking', [{ entityRef }]);
  return (
    <Section
      title="Dependencies"
      description="Hard: a drill showed that the dependent fails with it. Soft: the dependent survived."
    >
      <Loaded query={query} what="the dependencies">
        {({ dependencies, dependents }) => (
          <Stack gap="5">
            <Neighbours
              title="It depends on"
              items={dependencies}
              entityRef={entityRef}
              side="dependency"
              none="Nothing known. If it does call others, add dependsOn to its catalog file."
            />
            <Neighbours
              title="Depending on it"
              items={dependents}
              entityRef={entityRef}
              side="dependent"
              none="No known caller."
            />
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}

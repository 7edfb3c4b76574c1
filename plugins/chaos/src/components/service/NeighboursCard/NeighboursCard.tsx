import { Flex, Text } from '@backstage/ui';
import { Neighbour } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { STRENGTH_TONES } from '../../../format/tones';
import { useQuery } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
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

function describeEdge(
  t: Translate,
  { async, declared, traced, calls }: Neighbour,
): string {
  return [
    async && t('service.neighboursCard.async'),
    calls > 0 && t('common.counts.tracedCall', { count: calls }),
    !declared && t('service.neighboursCard.notDeclaredInCatalog'),
    !traced && t('service.neighboursCard.notSeenInTraces'),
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
  const t = useTranslate();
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
            <Hint>{describeEdge(t, neighbour)}</Hint>
            <EdgeEvidence
              entityRef={entityRef}
              neighbour={neighbour.service}
              side={side}
            />
          </Stack>
          <Pill tone={STRENGTH_TONES[neighbour.strength]}>
            {t(`labels.strength.${neighbour.strength}`)}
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
  const t = useTranslate();
  const query = useQuery('getServiceRanking', [{ entityRef }]);
  return (
    <Section
      title={t('service.neighboursCard.dependencies')}
      description={t('service.neighboursCard.description')}
    >
      <Loaded query={query} what={t('service.neighboursCard.what')}>
        {({ dependencies, dependents }) => (
          <Stack gap="5">
            <Neighbours
              title={t('service.neighboursCard.itDependsOn')}
              items={dependencies}
              entityRef={entityRef}
              side="dependency"
              none={t('service.neighboursCard.nothingKnown')}
            />
            <Neighbours
              title={t('service.neighboursCard.dependingOnIt')}
              items={dependents}
              entityRef={entityRef}
              side="dependent"
              none={t('service.neighboursCard.noKnownCaller')}
            />
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}

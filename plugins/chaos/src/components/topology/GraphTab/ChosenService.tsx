import { Button, Flex, Link } from '@backstage/ui';
import { Edge, GraphNode } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useLocation } from 'react-router-dom';
import { formatCount, formatScore } from '../../../format/numbers';
import { STRENGTH_TONES } from '../../../format/tones';
import { shortName } from '../../../format/words';
import { useTranslate } from '../../../translations';
import { Hint, Pill, ServiceLink, Stack, Topic } from '../../common';

const FIRST_SHOWN = 20;

function Neighbours({
  title,
  edges,
  end,
}: {
  title: string;
  edges: Edge[];
  end: 'from' | 'to';
}): JSX.Element | null {
  const t = useTranslate();
  const [shown, setShown] = useState(FIRST_SHOWN);
  const { pathname, search } = useLocation();
  function pathTo(service: string): string {
    const params = new URLSearchParams(search);
    params.set('service', service);
    return `${pathname}?${params}`;
  }
  if (edges.length === 0) return null;
  return (
    <Topic title={`${title} (${formatCount(edges.length)})`}>
      {edges.slice(0, shown).map(edge => (
        <Flex
          key={`${edge[end]} ${edge.async}`}
          justify="between"
          align="center"
          gap="2"
        >
          <Link
            variant="body-small"
            href={pathTo(edge[end])}
            style={{ overflowWrap: 'anywhere' }}
          >
            {edge.async
              ? t('topology.chosenService.async', { end: edge[end] })
              : edge[end]}
          </Link>
          <Pill tone={STRENGTH_TONES[edge.strength]}>
            {t(`labels.strength.${edge.strength}`)}
          </Pill>
        </Flex>
      ))}
      {edges.length > shown && (
        <Button variant="tertiary" onPress={() => setShown(5 * shown)}>
          {t('topology.chosenService.more')}
        </Button>
      )}
    </Topic>
  );
}

/** What the drawing shows of one service, in words. With the keyboard, it is the way from service to service. */
export function ChosenService({
  node,
  edges,
  onCentre,
}: {
  node: GraphNode;
  edges: Edge[];
  onCentre(): void;
}): JSX.Element {
  const t = useTranslate();
  const { id, entityRef, rank, risk, owner, system, hiddenEdges } = node;
  return (
    <>
      <Stack gap="1">
        <ServiceLink service={id} entityRef={entityRef} />
        <Hint>
          {rank
            ? `${t('topology.chosenService.rank', {
                rank: formatCount(rank),
              })} · ${t('topology.chosenService.risk', {
                risk: formatScore(risk, t),
              })}`
            : t('topology.chosenService.notRanked')}
        </Hint>
        <Hint>
          {[owner, system]
            .flatMap(ref => (ref ? shortName(ref) : []))
            .join(' · ')}
        </Hint>
        {hiddenEdges > 0 && (
          <Hint>
            {t('topology.chosenService.edgesHidden', { count: hiddenEdges })}
          </Hint>
        )}
      </Stack>
      <Button variant="secondary" onPress={onCentre} style={{ flexShrink: 0 }}>
        {t('topology.chosenService.showOnlyItsNeighbours')}
      </Button>
      <Neighbours
        title={t('topology.chosenService.itDependsOn')}
        edges={edges.filter(({ from }) => from === id)}
        end="to"
      />
      <Neighbours
        title={t('topology.chosenService.dependingOnIt')}
        edges={edges.filter(({ to }) => to === id)}
        end="from"
      />
    </>
  );
}

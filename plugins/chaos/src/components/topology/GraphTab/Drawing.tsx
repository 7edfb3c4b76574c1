import { Button, Flex, Link } from '@backstage/ui';
import { Graph } from '@faultline/plugin-chaos-common';
import { useMemo, useState } from 'react';
import { formatCount } from '../../../format/numbers';
import { colorOf, STRENGTH_TONES } from '../../../format/tones';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useUrlState } from '../../../hooks/useUrlState';
import { Translate, useTranslate } from '../../../translations';
import { Hint, Legend, Stack, Wrap } from '../../common';
import {
  CANVAS_HEIGHT,
  DRILL_COLOR,
  elementsOf,
  GraphCanvas,
  Grouping,
  groupOf,
} from '../GraphCanvas';
import { ChosenService } from './ChosenService';
import { MOST_UNFOLDED } from './groupings';

function getLegend(t: Translate): Parameters<typeof Legend>[0]['entries'] {
  return [
    {
      label: t('topology.drawing.hardFailsWithIt'),
      color: colorOf(STRENGTH_TONES.hard),
    },
    {
      label: t('topology.drawing.softSurvives'),
      color: colorOf(STRENGTH_TONES.soft),
    },
    {
      label: t('topology.drawing.untested'),
      color: colorOf(STRENGTH_TONES.untested),
    },
    {
      label: t('topology.drawing.async'),
      color: colorOf('neutral'),
      shape: 'dashed',
    },
    {
      label: t('topology.drawing.inLiveDrillsReach'),
      color: DRILL_COLOR,
      shape: 'area',
    },
  ];
}

function describeExtent(
  t: Translate,
  { nodes, edges, total, omitted }: Graph,
): string {
  const services =
    nodes.length < total.nodes
      ? t('topology.drawing.ofServices', {
          shown: formatCount(nodes.length),
          count: total.nodes,
        })
      : t('common.counts.service', { count: total.nodes });
  const calls =
    edges.length < total.edges
      ? t('topology.drawing.ofEdges', {
          shown: formatCount(edges.length),
          count: total.edges,
        })
      : t('common.counts.edge', { count: total.edges });
  const outside = nodes.filter(node => node.outside).length;
  return [
    t('topology.drawing.servicesAndEdges', { services, edges: calls }),
    outside > 0 && t('topology.drawing.withDashedBorder', { count: outside }),
    omitted.nodes + omitted.edges > 0 &&
      t('topology.drawing.tooManyToDraw', {
        count: omitted.nodes,
        moreEdges: t('common.counts.moreEdge', { count: omitted.edges }),
      }),
  ]
    .filter(Boolean)
    .join(' ');
}

export function Drawing({
  graph,
  by,
}: {
  graph: Graph;
  by: Grouping['by'] | 'none';
}): JSX.Element {
  const t = useTranslate();
  const [url, setUrlState] = useUrlState();
  const drillPath = useDrillPath();
  const chosen = graph.nodes.find(
    ({ id }) => id === (url.service ?? url.around),
  );

  const [folding, setFolding] = useState<{ all?: boolean; except: string[] }>({
    except: [],
  });
  const foldsAll = folding.all ?? graph.nodes.length > MOST_UNFOLDED;
  const chosenGroup = chosen && by !== 'none' ? groupOf(chosen, by) : undefined;
  const isFolded = (group: string): boolean =>
    foldsAll !== folding.except.includes(group);
  // The chosen service is never folded away.
  const keptOpen =
    chosenGroup !== undefined && isFolded(chosenGroup)
      ? chosenGroup
      : undefined;
  const elements = useMemo(
    () =>
      elementsOf(
        t,
        graph,
        by === 'none'
          ? undefined
          : {
              by,
              isFolded: group =>
                group !== keptOpen &&
                foldsAll !== folding.except.includes(group),
            },
      ),
    [t, graph, by, foldsAll, folding.except, keptOpen],
  );
  const choose = (service?: string): void => setUrlState({ service });

  function toggle(group: string): void {
    const { except } = folding;
    if (group === chosenGroup) choose(undefined);
    if (group !== keptOpen)
      setFolding({
        ...folding,
        except: except.includes(group)
          ? except.filter(each => each !== group)
          : [...except, group],
      });
  }

  return (
    <>
      <Wrap gap="4" align="start">
        <GraphCanvas
          elements={elements}
          view={JSON.stringify([
            graph.nodes.map(({ id }) => id).sort(),
            by,
            folding,
            keptOpen,
          ])}
          opened={by !== 'none' && foldsAll ? folding.except.at(-1) : undefined}
          chosen={chosen?.id}
          onChoose={choose}
          onToggleGroup={toggle}
        />
        <Flex
          role="group"
          aria-label={t('topology.drawing.chosenService')}
          direction="column"
          gap="4"
          style={{
            flex: '0 0 220px',
            maxHeight: CANVAS_HEIGHT,
            overflowY: 'auto',
            overflowWrap: 'anywhere',
          }}
        >
          {by !== 'none' && (
            <Button
              variant="secondary"
              style={{ flexShrink: 0 }}
              onPress={() => setFolding({ all: !foldsAll, except: [] })}
            >
              {foldsAll
                ? t('topology.drawing.unfoldAll')
                : t('topology.drawing.foldAll')}
            </Button>
          )}
          {graph.drills.map(({ id, title, reach }) => (
            <Stack key={id} gap="0">
              <Link href={drillPath(id)}>{title}</Link>
              <Hint>
                {t('topology.drawing.liveWithServices', {
                  count: reach.length,
                })}
              </Hint>
            </Stack>
          ))}
          {chosen ? (
            <ChosenService
              key={chosen.id}
              node={chosen}
              edges={graph.edges}
              onCentre={() => setUrlState({ around: chosen.id })}
            />
          ) : (
            <Hint>
              {t('topology.drawing.clickService')}
              {by !== 'none' && ` ${t('topology.drawing.clickGroupToFold')}`}
            </Hint>
          )}
        </Flex>
      </Wrap>
      <Wrap justify="between">
        <Legend entries={getLegend(t)} />
        <div role="status">
          <Hint>{describeExtent(t, graph)}</Hint>
        </div>
      </Wrap>
    </>
  );
}

import { Button, Flex, Link } from '@backstage/ui';
import { Graph } from '@faultline/plugin-chaos-common';
import { useMemo, useState } from 'react';
import { formatCount } from '../../../format/numbers';
import { colorOf, STRENGTH_TONES } from '../../../format/tones';
import { countOf } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useUrlState } from '../../../hooks/useUrlState';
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

const LEGEND: Parameters<typeof Legend>[0]['entries'] = [
  { label: 'Hard: fails with it', color: colorOf(STRENGTH_TONES.hard) },
  { label: 'Soft: survives', color: colorOf(STRENGTH_TONES.soft) },
  { label: 'Untested', color: colorOf(STRENGTH_TONES.untested) },
  { label: 'Async', color: colorOf('neutral'), shape: 'dashed' },
  { label: "In a live drill's reach", color: DRILL_COLOR, shape: 'area' },
];

function describeExtent({ nodes, edges, total, omitted }: Graph): string {
  const part = (count: number, all: number, noun: string): string =>
    `${count < all ? `${formatCount(count)} of ` : ''}${countOf(all, noun)}`;
  const outside = nodes.filter(node => node.outside).length;
  return [
    `${part(nodes.length, total.nodes, 'service')} and ${part(
      edges.length,
      total.edges,
      'edge',
    )}.`,
    outside > 0 &&
      `With a dashed border: ${countOf(
        outside,
        'neighbour',
      )} outside the filter.`,
    omitted.nodes + omitted.edges > 0 &&
      `Too many to draw: ${countOf(
        omitted.nodes,
        'more service',
      )} and ${countOf(omitted.edges, 'more edge')}. Filter to see them.`,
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
    [graph, by, foldsAll, folding.except, keptOpen],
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
          aria-label="Chosen service"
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
              {foldsAll ? 'Unfold all' : 'Fold all'}
            </Button>
          )}
          {graph.drills.map(({ id, title, reach }) => (
            <Stack key={id} gap="0">
              <Link href={drillPath(id)}>{title}</Link>
              <Hint>
                Live, with {countOf(reach.length, 'service')} in reach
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
              Click a service, or find it by name, to follow its edges. Drag or
              use the arrow keys to move, and scroll to zoom. A border's colour
              is the service's risk.
              {by !== 'none' && ' Click a group to fold or unfold it.'}
            </Hint>
          )}
        </Flex>
      </Wrap>
      <Wrap justify="between">
        <Legend entries={LEGEND} />
        <div role="status">
          <Hint>{describeExtent(graph)}</Hint>
        </div>
      </Wrap>
    </>
  );
}

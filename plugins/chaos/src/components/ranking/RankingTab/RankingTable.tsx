import { Button, DialogTrigger, Flex, Popover, Text } from '@backstage/ui';
import { Place } from '@faultline/plugin-chaos-common';
import ExpandIcon from '@material-ui/icons/ExpandMore';
import { formatCount, formatScore } from '../../../format/numbers';
import { riskTone } from '../../../format/tones';
import { shortName, toLabel } from '../../../format/words';
import { Bar, DataColumn, DataTable, Hint, ServiceLink } from '../../common';
import { Breakdown } from '../Breakdown';

function Risk({ place }: { place: Place }): JSX.Element {
  const risk = formatScore(place.risk);
  return (
    <Flex align="center" gap="1">
      <Bar share={place.risk} tone={riskTone(place.risk)} />
      <DialogTrigger>
        <Button
          variant="tertiary"
          iconEnd={<ExpandIcon />}
          aria-label={`${risk}: breakdown of ${place.service}'s risk`}
        >
          {risk}
        </Button>
        <Popover
          placement="bottom start"
          aria-label={`Breakdown of ${place.service}'s risk`}
          style={{ width: 420 }}
        >
          <Breakdown factors={place.breakdown} />
        </Popover>
      </DialogTrigger>
    </Flex>
  );
}

function belonging({ entityRef, owner, system }: Place): string {
  if (!entityRef) return 'not in the catalog';
  return [owner ? shortName(owner) : 'no owner', system && shortName(system)]
    .filter(Boolean)
    .join(' · ');
}

const COLUMNS: DataColumn<Place>[] = [
  {
    title: 'No.',
    width: 60,
    cell: ({ rank }) => <Text color="secondary">{formatCount(rank)}</Text>,
  },
  {
    title: 'Service',
    width: '18%',
    isRowHeader: true,
    cell: place => (
      <>
        <ServiceLink service={place.service} entityRef={place.entityRef} />
        <Hint>{belonging(place)}</Hint>
      </>
    ),
  },
  { title: 'Risk', width: 200, cell: place => <Risk place={place} /> },
  { title: 'Why', cell: ({ reasoning }) => reasoning },
  {
    title: 'Try next',
    width: '16%',
    cell: place => (
      <>
        {toLabel(place.suggestedFault)}
        <Hint>
          {place.suggestedDependency
            ? `on calls to ${place.suggestedDependency}`
            : 'on the service'}
        </Hint>
        <Hint>{place.confidence} confidence</Hint>
      </>
    ),
  },
];

export function RankingTable({
  places,
  isStale,
}: {
  places: Place[];
  isStale: boolean;
}): JSX.Element {
  return (
    <DataTable
      label="Ranking"
      columns={COLUMNS}
      items={places}
      keyOf={({ service }) => service}
      isStale={isStale}
      minWidth={860}
    />
  );
}

import { Button, DialogTrigger, Flex, Popover, Text } from '@backstage/ui';
import { Factor, Place } from '@faultline/plugin-chaos-common';
import ExpandIcon from '@material-ui/icons/ExpandMore';
import { Fragment } from 'react';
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
          iconEnd={<ExpandIcon fontSize="small" />}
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

function Factors({ factors }: { factors: Factor[] }): JSX.Element {
  return (
    <div
      style={{
        display: 'grid',
        gridTemplateColumns: 'max-content 1fr',
        alignItems: 'center',
        columnGap: 8,
      }}
    >
      {factors.map(({ id, label, value }) => (
        <Fragment key={id}>
          <Hint>{label}</Hint>
          <div role="img" aria-label={formatScore(value)}>
            <Bar share={value} tone="info" />
          </div>
        </Fragment>
      ))}
    </div>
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
    width: 50,
    cell: ({ rank }) => <Text color="secondary">{formatCount(rank)}</Text>,
  },
  {
    title: 'Service',
    width: '16%',
    isRowHeader: true,
    cell: place => (
      <>
        <ServiceLink service={place.service} entityRef={place.entityRef} />
        <Hint>{belonging(place)}</Hint>
      </>
    ),
  },
  { title: 'Risk', width: 150, cell: place => <Risk place={place} /> },
  {
    title: 'Factors',
    width: 170,
    cell: ({ breakdown }) => <Factors factors={breakdown} />,
  },
  {
    title: 'Why',
    cell: ({ reasoning }) => (
      <Text as="div" variant="body-small">
        {reasoning}
      </Text>
    ),
  },
  {
    title: 'Try next',
    width: '15%',
    cell: place =>
      !place.suggestedFault ? (
        <Hint>No fault can be run on it</Hint>
      ) : (
        <>
          {toLabel(place.suggestedFault)}
          <Hint>
            {place.suggestedDependency
              ? `edge to ${place.suggestedDependency}`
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
      minWidth={900}
    />
  );
}

import { Flex, Text } from '@backstage/ui';
import { RootCause, Spread, Suspect } from '@faultline/plugin-chaos-common';
import { formatScore } from '../../../format/numbers';
import { Translate, useTranslate } from '../../../translations';
import {
  Bar,
  DataColumn,
  DataTable,
  Pill,
  Section,
  Sentences,
  Topic,
} from '../../common';
import { SpreadDrawing } from '../SpreadDrawing';

const SHOWN_SUSPECTS = 5;

function getColumns(t: Translate): DataColumn<Suspect>[] {
  return [
    {
      title: t('diagnosis.rootCauseCard.service'),
      isRowHeader: true,
      width: '20%',
      cell: ({ service }) => <strong>{service}</strong>,
    },
    {
      title: t('diagnosis.rootCauseCard.score'),
      width: 130,
      cell: ({ score }) => (
        <Flex gap="2" align="center" style={{ whiteSpace: 'nowrap' }}>
          {formatScore(score)}
          <Bar share={score} tone="danger" />
        </Flex>
      ),
    },
    {
      title: t('diagnosis.rootCauseCard.evidence'),
      cell: ({ evidence }) => (
        <Sentences
          isSmall
          items={evidence.map(({ kind, message }) => `${message} (${kind})`)}
        />
      ),
    },
  ];
}

export function RootCauseCard({
  rootCause: { ranking, pointedAtTarget, message },
  spread,
}: {
  rootCause: RootCause;
  spread: Spread | null;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Section
      title={t('diagnosis.rootCauseCard.rootCause')}
      description={t('diagnosis.rootCauseCard.description')}
      actions={
        <Pill tone={pointedAtTarget ? 'success' : 'warning'}>
          {pointedAtTarget
            ? t('diagnosis.rootCauseCard.pointsAtTarget')
            : t('diagnosis.rootCauseCard.pointsElsewhere')}
        </Pill>
      }
    >
      <Text as="p">{message}</Text>
      <DataTable
        label={t('diagnosis.rootCauseCard.suspects')}
        columns={getColumns(t)}
        items={ranking.slice(0, SHOWN_SUSPECTS)}
        keyOf={({ service }) => service}
        minWidth={560}
      />
      {spread && spread.edges.length > 0 && (
        <Topic title={t('diagnosis.rootCauseCard.howFailureSpread')}>
          <SpreadDrawing spread={spread} origin={ranking[0].service} />
        </Topic>
      )}
    </Section>
  );
}

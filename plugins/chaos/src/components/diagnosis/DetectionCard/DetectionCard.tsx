import { Contribution, Detection } from '@faultline/plugin-chaos-common';
import { formatSeconds, formatShare } from '../../../format/numbers';
import { Translate, useTranslate } from '../../../translations';
import {
  DataColumn,
  DataTable,
  Figures,
  Hint,
  Section,
  Sentences,
  Topic,
} from '../../common';

function getColumns(t: Translate): DataColumn<Contribution>[] {
  return [
    {
      title: t('diagnosis.detectionCard.signal'),
      isRowHeader: true,
      cell: ({ kind }) => t(`diagnosis.detectionCard.kinds.${kind}`),
    },
    {
      title: t('diagnosis.detectionCard.changed'),
      cell: ({ changed, series }) =>
        series ? (
          t('diagnosis.detectionCard.changedOfSeries', { changed, series })
        ) : (
          <Hint>{t('diagnosis.detectionCard.noneToWatch')}</Hint>
        ),
    },
    {
      title: t('diagnosis.detectionCard.byItself'),
      cell: ({ seconds }) =>
        seconds === null
          ? t('diagnosis.detectionCard.no')
          : t('diagnosis.detectionCard.after', {
              seconds: formatSeconds(seconds),
            }),
    },
    {
      title: t('diagnosis.detectionCard.evidence'),
      cell: ({ share }) => formatShare(share),
    },
  ];
}

export function DetectionCard({
  detection,
}: {
  detection: Detection;
}): JSX.Element {
  const t = useTranslate();
  const { seconds, anomalous, contributions, falseAlarms } = detection;
  return (
    <Section
      title={t('diagnosis.detectionCard.detection')}
      description={t('diagnosis.detectionCard.description')}
    >
      <Figures
        figures={[
          {
            label: t('diagnosis.detectionCard.timeToDetect'),
            value:
              seconds === null
                ? t('diagnosis.detectionCard.notDetected')
                : formatSeconds(seconds),
            note:
              falseAlarms > 0
                ? t('diagnosis.detectionCard.timeToDetectNote')
                : undefined,
          },
          {
            label: t('diagnosis.detectionCard.anomalousServices'),
            value: `${anomalous.length}`,
          },
        ]}
      />
      {seconds === null && (
        <Hint>{t('diagnosis.detectionCard.detectorIsNotShown')}</Hint>
      )}
      <DataTable
        label={t('diagnosis.detectionCard.whatEachKind')}
        columns={getColumns(t)}
        items={contributions}
        keyOf={({ kind }) => kind}
      />
      {anomalous.length > 0 && (
        <Topic title={t('diagnosis.detectionCard.signalsThatChanged')}>
          <Sentences
            items={anomalous.map(each =>
              t('diagnosis.detectionCard.atServiceFromSeconds', {
                service: each.service,
                seconds: formatSeconds(each.seconds),
                signals: each.signals.join(', '),
              }),
            )}
          />
        </Topic>
      )}
    </Section>
  );
}

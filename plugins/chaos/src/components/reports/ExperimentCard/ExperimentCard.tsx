import { Text } from '@backstage/ui';
import { describeExperiment, Experiment } from '@faultline/plugin-chaos-common';
import { makeStyles } from '@material-ui/core/styles';
import { Fragment } from 'react';
import { useTranslate } from '../../../translations';
import { Section, Topic } from '../../common';

const useStyles = makeStyles({
  topics: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(250px, 1fr))',
    gap: 'var(--bui-space-6)',
    '& dl': {
      display: 'grid',
      gridTemplateColumns: 'minmax(0, 3fr) minmax(0, 2fr)',
      gap: '4px 12px',
      margin: 0,
      overflowWrap: 'anywhere',
    },
    '& dd': { margin: 0 },
  },
});

export function ExperimentCard({
  experiment,
}: {
  experiment: Experiment;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Section title={t('reports.experimentCard.experiment')}>
      <div className={useStyles().topics}>
        {describeExperiment(experiment).map(({ title, settings }) => (
          <Topic key={title} title={title}>
            <dl>
              {settings.map(([label, value], index) => (
                <Fragment key={index}>
                  <dt>
                    <Text variant="body-small" color="secondary">
                      {label}
                    </Text>
                  </dt>
                  <dd>
                    <Text variant="body-small">{value}</Text>
                  </dd>
                </Fragment>
              ))}
            </dl>
          </Topic>
        ))}
      </div>
    </Section>
  );
}

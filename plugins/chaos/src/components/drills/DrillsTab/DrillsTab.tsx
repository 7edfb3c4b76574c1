import { Text } from '@backstage/ui';
import { PropsWithChildren } from 'react';
import { useTranslate } from '../../../translations';
import { Empty, Section, TabLink } from '../../common';
import { DrillTable } from '../DrillTable';

/** `children` stand between the running drills and the long list of recent ones. */
export function DrillsTab({ children }: PropsWithChildren): JSX.Element {
  const t = useTranslate();
  return (
    <>
      <Section title={t('drills.drillsTab.runningNow')}>
        <DrillTable
          label={t('drills.drillsTab.runningDrills')}
          filter={{ active: true }}
          pageSize={25}
          empty={
            <Text color="secondary">
              {t('drills.drillsTab.noDrillIsRunning')}
            </Text>
          }
        />
      </Section>
      {children}
      <Section title={t('drills.drillsTab.recentDrills')}>
        <DrillTable
          label={t('drills.drillsTab.recentDrills')}
          filter={{}}
          pageSize={25}
          empty={
            <Empty
              title={t('drills.drillsTab.noDrillsYet')}
              action={
                <TabLink to="ranking">
                  {t('drills.drillsTab.openRanking')}
                </TabLink>
              }
            >
              {t('drills.drillsTab.noDrillsYetHint')}
            </Empty>
          }
        />
      </Section>
    </>
  );
}

import { Text } from '@backstage/ui';
import { PropsWithChildren } from 'react';
import { Empty, Section, TabLink } from '../../common';
import { DrillTable } from '../DrillTable';

/** `children` stand between the running drills and the long list of recent ones. */
export function DrillsTab({ children }: PropsWithChildren): JSX.Element {
  return (
    <>
      <Section title="Running now">
        <DrillTable
          label="Running drills"
          filter={{ active: true }}
          pageSize={25}
          empty={<Text color="secondary">No drill is running or waiting.</Text>}
        />
      </Section>
      {children}
      <Section title="Recent drills">
        <DrillTable
          label="Recent drills"
          filter={{}}
          pageSize={25}
          empty={
            <Empty
              title="No drills yet"
              action={<TabLink to="ranking">Open the ranking</TabLink>}
            >
              Open the riskiest service, and run the drill that it recommends.
            </Empty>
          }
        />
      </Section>
    </>
  );
}

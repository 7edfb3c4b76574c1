import { Alert, Button } from '@backstage/ui';
import { SetupReport } from '@faultline/plugin-chaos-common';
import RefreshIcon from '@material-ui/icons/Refresh';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { Hint, Loaded, Section, Timestamp } from '../../common';
import { GroupCard } from './GroupCard';

function NextStep({ next }: Pick<SetupReport, 'next'>): JSX.Element {
  return next ? (
    <Alert
      icon
      status="warning"
      title={`${next.group}: ${next.check.message}`}
      description={`Do this next: ${next.check.remedy}`}
    />
  ) : (
    <Alert
      icon
      status="success"
      title="Everything that a drill needs is in place."
      description="Choose a service in the ranking, and preview its recommended drill."
    />
  );
}

export function SetupTab(): JSX.Element {
  // Each check calls every outside system, so coming back to the window does not start one.
  const query = useQuery('getSetup', [], ON_DEMAND);
  return (
    <>
      <Section
        title="Set-up check"
        description="Tests each environment, right, runner and source. It changes nothing."
        actions={
          <Button
            variant="secondary"
            iconStart={<RefreshIcon fontSize="small" />}
            isPending={query.isValidating}
            onPress={() => query.mutate()}
          >
            Check again
          </Button>
        }
      >
        <Loaded query={query} what="the set-up check">
          {({ next, checkedAt }) => (
            <>
              <NextStep next={next} />
              <Hint>
                Checked <Timestamp at={checkedAt} />. The ranking's sources are
                as their last refresh found them. A change of configuration
                needs a restart of the backend.
              </Hint>
            </>
          )}
        </Loaded>
      </Section>
      {query.data?.groups.map(group => (
        <GroupCard key={group.title} group={group} />
      ))}
    </>
  );
}

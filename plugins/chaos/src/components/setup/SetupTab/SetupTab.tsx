import { Alert, Button } from '@backstage/ui';
import { SetupReport } from '@faultline/plugin-chaos-common';
import RefreshIcon from '@material-ui/icons/Refresh';
import { useEffect } from 'react';
import usePrevious from 'react-use/esm/usePrevious';
import { inPlainWords } from '../../../format/inPlainWords';
import { ON_DEMAND, useQuery, WATCH } from '../../../hooks/useQuery';
import { Hint, Loaded, Section, Timestamp } from '../../common';
import { GroupCard } from './GroupCard';

function NextStep({
  report: { next, groups },
}: {
  report: SetupReport;
}): JSX.Element {
  const [broken] = groups.flatMap(({ title, checks }) =>
    checks
      .filter(check => check.broken)
      .map(check => ({ group: title, check })),
  );
  const first = next ?? broken;
  return first ? (
    <Alert
      icon
      status="warning"
      title={inPlainWords(`${first.group}: ${first.check.message}`)}
      description={`${
        next ? 'Do this next' : 'Drills can run all the same. To mend it'
      }: ${first.check.remedy}`}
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
  // Each check calls every outside system, so one starts unasked only when what it found is seen to have changed.
  const query = useQuery('getSetup', [], ON_DEMAND);
  const safety = useQuery('getSafety', [], WATCH).data;
  const sources = useQuery('getSources', [], WATCH).data;
  const facts =
    safety &&
    sources &&
    JSON.stringify([
      safety.halt,
      safety.locks.length,
      sources.items.map(({ state }) => state),
    ]);
  const earlier = usePrevious(facts);
  const { mutate } = query;
  useEffect(() => {
    if (earlier && earlier !== facts) mutate();
  }, [earlier, facts, mutate]);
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
          {report => (
            <>
              <NextStep report={report} />
              <Hint>
                Checked <Timestamp at={report.checkedAt} />. The ranking's
                sources are as their last refresh found them. A change of
                configuration needs a restart of the backend.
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

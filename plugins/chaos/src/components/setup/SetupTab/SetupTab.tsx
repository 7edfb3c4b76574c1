import { Alert, Button } from '@backstage/ui';
import { SetupReport } from '@faultline/plugin-chaos-common';
import RefreshIcon from '@material-ui/icons/Refresh';
import { useEffect } from 'react';
import usePrevious from 'react-use/esm/usePrevious';
import { inPlainWords } from '../../../format/inPlainWords';
import { ON_DEMAND, useQuery, WATCH } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Hint, Loaded, Section, Timestamp } from '../../common';
import { GroupCard } from './GroupCard';

function NextStep({
  report: { next, groups },
}: {
  report: SetupReport;
}): JSX.Element {
  const t = useTranslate();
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
      description={
        next
          ? t('setup.setupTab.doThisNext', { remedy: first.check.remedy })
          : t('setup.setupTab.description', { remedy: first.check.remedy })
      }
    />
  ) : (
    <Alert
      icon
      status="success"
      title={t('setup.setupTab.everythingThatDrillNeeds')}
      description={t('setup.setupTab.chooseServiceInRanking')}
    />
  );
}

export function SetupTab(): JSX.Element {
  const t = useTranslate();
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
        title={t('setup.setupTab.setUpCheck')}
        description={t('setup.setupTab.testsEachEnvironment')}
        actions={
          <Button
            variant="secondary"
            iconStart={<RefreshIcon fontSize="small" />}
            isPending={query.isValidating}
            onPress={() => query.mutate()}
          >
            {t('setup.setupTab.checkAgain')}
          </Button>
        }
      >
        <Loaded query={query} what={t('setup.setupTab.what')}>
          {report => (
            <>
              <NextStep report={report} />
              <Hint>
                {t('setup.setupTab.checkedRankingsSources', {
                  when: <Timestamp at={report.checkedAt} />,
                })}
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

import { Select } from '@backstage/ui';
import { Campaign } from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { formatScore } from '../../../format/numbers';
import { countOf } from '../../../format/words';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { DataTable, Hint, Loaded, Section, Sentences } from '../../common';
import { comparisonColumns, Tested } from './comparisonColumns';

const MAX_CHOICES = 50;

function Result({ otherId, id }: { otherId: string; id: string }): JSX.Element {
  return (
    <Loaded
      query={useQuery(
        'getCampaignComparison',
        [otherId, { with: id }],
        ON_DEMAND,
      )}
      what="the comparison"
    >
      {({ measures, caveats, campaigns: [other, own], tests, alpha }) => {
        const untested = measures
          .filter(({ test }) => !test)
          .map(({ label }) => label);
        return (
          <>
            {tests > 0 && (
              <DataTable
                label="Comparison"
                columns={comparisonColumns}
                items={measures.filter((each): each is Tested => !!each.test)}
                keyOf={({ measure }) => measure}
                minWidth={960}
              />
            )}
            <Sentences
              isSmall
              items={[
                `Coverage entropy in bits: ${formatScore(
                  other.entropyBits,
                )} in the other, ${formatScore(own.entropyBits)} in this one.`,
                `Mann-Whitney U, two-sided, with Bonferroni correction for ${countOf(
                  tests,
                  'test',
                )}; significant under ${alpha}. Ranges are 95% bootstrap intervals.`,
                ...(untested.length > 0
                  ? [
                      `Unknown in one campaign or both, so not tested: ${untested.join(
                        ', ',
                      )}.`,
                    ]
                  : []),
                ...caveats,
              ]}
            />
          </>
        );
      }}
    </Loaded>
  );
}

export function CampaignComparison({
  campaign: { id, progress },
}: {
  campaign: Campaign;
}): JSX.Element {
  const [{ with: otherId }, setUrlState] = useUrlState();
  const options = (
    useQuery('getCampaigns', [{ limit: MAX_CHOICES }]).data?.items ?? []
  )
    .filter(other => other.id !== id)
    .map(other => ({
      id: other.id,
      label: `${other.title}, ${DateTime.fromISO(other.createdAt, {
        locale: 'en',
      }).toLocaleString(DateTime.DATETIME_MED)}`,
    }));
  return (
    <Section
      title="Compare"
      description="Before and after a fix, or one generator against another."
      actions={
        options.length > 0 && (
          <Select
            aria-label="Compare with"
            placeholder="Compare with…"
            options={options}
            value={otherId ?? null}
            onChange={key => setUrlState({ with: String(key) })}
            style={{ width: 460 }}
          />
        )
      }
    >
      {otherId ? (
        <Result key={progress.done} otherId={otherId} id={id} />
      ) : (
        <Hint>
          {options.length > 0
            ? 'Choose another campaign.'
            : 'There is no other campaign yet. Make a fix, and run this one again.'}
        </Hint>
      )}
    </Section>
  );
}

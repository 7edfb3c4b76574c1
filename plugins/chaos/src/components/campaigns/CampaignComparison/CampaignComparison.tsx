import { Select } from '@backstage/ui';
import { Campaign } from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { formatScore } from '../../../format/numbers';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import { DataTable, Hint, Loaded, Section, Sentences } from '../../common';
import { getComparisoncolumns, Tested } from './comparisonColumns';

const MAX_CHOICES = 50;

function Result({ otherId, id }: { otherId: string; id: string }): JSX.Element {
  const t = useTranslate();
  return (
    <Loaded
      query={useQuery(
        'getCampaignComparison',
        [otherId, { with: id }],
        ON_DEMAND,
      )}
      what={t('campaigns.campaignComparison.what')}
    >
      {({ measures, caveats, campaigns: [other, own], tests, alpha }) => {
        const untested = measures
          .filter(({ test }) => !test)
          .map(({ label }) => label);
        return (
          <>
            {tests > 0 && (
              <DataTable
                label={t('campaigns.campaignComparison.comparison')}
                columns={getComparisoncolumns(t)}
                items={measures.filter((each): each is Tested => !!each.test)}
                keyOf={({ measure }) => measure}
                minWidth={960}
              />
            )}
            <Sentences
              isSmall
              items={[
                t('campaigns.campaignComparison.coverageEntropyInBits', {
                  entropyBits: formatScore(other.entropyBits, t),
                  ownEntropyBits: formatScore(own.entropyBits, t),
                }),
                t('campaigns.campaignComparison.mannWhitneyU', {
                  count: tests,
                  alpha,
                }),
                ...(untested.length > 0
                  ? [
                      t('campaigns.campaignComparison.unknownInOneCampaign', {
                        untested: untested.join(', '),
                      }),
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
  const t = useTranslate();
  const [{ with: otherId }, setUrlState] = useUrlState();
  const options = (
    useQuery('getCampaigns', [{ limit: MAX_CHOICES }]).data?.items ?? []
  )
    .filter(other => other.id !== id)
    .map(other => ({
      id: other.id,
      label: `${other.title}, ${DateTime.fromISO(other.createdAt, {
        locale: t('common.locale'),
      }).toLocaleString(DateTime.DATETIME_MED)}`,
    }));
  return (
    <Section
      title={t('campaigns.campaignComparison.compare')}
      description={t('campaigns.campaignComparison.description')}
      actions={
        options.length > 0 && (
          <Select
            aria-label={t('campaigns.campaignComparison.compareWith')}
            placeholder={t(
              'campaigns.campaignComparison.compareWithPlaceholder',
            )}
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
            ? t('campaigns.campaignComparison.chooseAnotherCampaign')
            : t('campaigns.campaignComparison.thereIsNoOther')}
        </Hint>
      )}
    </Section>
  );
}

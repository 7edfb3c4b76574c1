import { Select } from '@backstage/ui';
import { ScheduleDefinition } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
import { Hint, Loaded, Segments, Stack, Wrap } from '../../common';

type Runs = ScheduleDefinition['runs'];

const ANY = '*';

function getKinds(t: Translate): { id: Runs['kind']; label: string }[] {
  return [
    {
      id: 'riskiest-untested',
      label: t('schedules.runsFields.ourRiskiestUntestedExperiment'),
    },
    { id: 'experiment', label: t('schedules.runsFields.fixedExperiment') },
  ];
}

function OfferSelect(props: {
  owner: string;
  entityRef: string;
  environment: string;
  title?: string;
  onChange(runs: Runs, title: string): void;
}): JSX.Element {
  const t = useTranslate();
  const { owner, entityRef, environment, title } = props;
  const sweep = useQuery(
    'getSweepOffer',
    [{ entityRef, environment, owner }],
    ON_DEMAND,
  ).data?.experiment;
  const sweeps = sweep
    ? [
        {
          title: t('schedules.runsFields.sweepCallsBehind', {
            service: sweep.target.service,
          }),
          experiment: sweep,
        },
      ]
    : [];
  return (
    <Loaded
      query={useQuery('getOffers', [{ entityRef, environment }])}
      what={t('schedules.runsFields.what')}
    >
      {({ offers, problem }) => (
        <>
          <Select
            label={t('schedules.runsFields.experiment')}
            placeholder={t('schedules.runsFields.chooseOne')}
            options={[
              ...new Set(
                [
                  title ?? [],
                  [...offers, ...sweeps].map(offer => offer.title),
                ].flat(),
              ),
            ].map(id => ({ id, label: id }))}
            value={title ?? null}
            onChange={id => {
              const offer = [...offers, ...sweeps].find(
                each => each.title === id,
              );
              if (offer)
                props.onChange(
                  { kind: 'experiment', experiment: offer.experiment },
                  offer.title,
                );
            }}
          />
          {problem && <Hint>{problem}</Hint>}
        </>
      )}
    </Loaded>
  );
}

/** What a schedule runs. It gives undefined while a fixed experiment is still to be chosen. */
export function RunsFields({
  owner,
  environments,
  initial,
  onChange,
}: {
  owner: string;
  environments: string[];
  initial: { runs?: Runs; entityRef?: string; title?: string };
  onChange(runs: Runs | undefined): void;
}): JSX.Element {
  const t = useTranslate();
  const { runs } = initial;
  const [choice, setChoice] = useState({
    kind: runs?.kind ?? 'experiment',
    environment:
      (runs?.kind === 'experiment'
        ? runs.experiment.blastRadius.environment
        : runs?.environment) ?? environments[0],
    entityRef: initial.entityRef,
    /** The one service among whose experiments it picks. */
    only: runs?.kind === 'riskiest-untested' ? runs.entityRef : undefined,
    title: runs?.kind === 'experiment' ? initial.title : undefined,
  });
  const { kind, environment, entityRef } = choice;
  const places =
    useQuery('getRanking', [{ owner, limit: 200 }]).data?.items ?? [];
  const services = places.flatMap(place =>
    place.entityRef ? { id: place.entityRef, label: place.service } : [],
  );
  function choose(changes: Partial<typeof choice>): void {
    const next = { ...choice, ...changes, title: undefined };
    setChoice(next);
    onChange(
      next.kind === 'experiment'
        ? undefined
        : {
            kind: next.kind,
            environment: next.environment,
            entityRef: next.only,
          },
    );
  }
  return (
    <Stack gap="3">
      <Wrap>
        <Segments
          label={t('schedules.runsFields.whatItRuns')}
          options={getKinds(t)}
          value={kind}
          onChange={id => choose({ kind: id })}
        />
      </Wrap>
      <Wrap gap="3">
        <Select
          label={t('schedules.runsFields.environment')}
          options={environments.map(id => ({ id, label: id }))}
          value={environment}
          onChange={id => choose({ environment: String(id) })}
          style={{ flex: '0 0 180px' }}
        />
        {kind === 'riskiest-untested' && (
          <Select
            label={t('schedules.runsFields.service')}
            options={[
              { id: ANY, label: t('schedules.runsFields.anyOfOurs') },
              ...services,
            ]}
            value={choice.only ?? ANY}
            onChange={id =>
              choose({ only: id === ANY ? undefined : String(id) })
            }
            style={{ flex: '0 0 220px' }}
          />
        )}
        {kind === 'experiment' && (
          <Select
            label={t('schedules.runsFields.service')}
            placeholder={t('schedules.runsFields.chooseOne')}
            options={services}
            value={entityRef ?? null}
            onChange={id => choose({ entityRef: String(id) })}
            style={{ flex: '0 0 220px' }}
          />
        )}
      </Wrap>
      {kind === 'experiment' && entityRef && (
        <OfferSelect
          owner={owner}
          entityRef={entityRef}
          environment={environment}
          title={choice.title}
          onChange={(chosen, title) => {
            setChoice({ ...choice, title });
            onChange(chosen);
          }}
        />
      )}
    </Stack>
  );
}

import { Select } from '@backstage/ui';
import {
  Experiment,
  Offer,
  ReachMember,
  Step,
} from '@faultline/plugin-chaos-common';
import { faultLabel } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { FailureAlert } from '../../common';

/** No service's id has capitals. */
const ITSELF = 'ITSELF';

export type Drillable = Required<Pick<ReachMember, 'service' | 'entityRef'>>;

const placeOf = ({ target }: Pick<Step, 'target'>): string =>
  target.dependency ?? ITSELF;

function Choice(props: {
  label: string;
  value: string;
  others: string[];
  labelOf(id: string): string;
  onChange(id: string): void;
}): JSX.Element {
  const { value, others, labelOf } = props;
  const ids = others.includes(value) ? others : [value, ...others];
  return (
    <Select
      label={props.label}
      options={[...new Set(ids)].map(id => ({ id, label: labelOf(id) }))}
      value={value}
      onChange={id => id !== value && props.onChange(String(id))}
      style={{ flex: '0 0 190px' }}
    />
  );
}

/** Chooses a step's service, edge and fault among what is on offer, so that each choice can be run. */
export function FaultPicker({
  step,
  services,
  environment,
  onPick,
}: {
  step: Step;
  /** The step's own among them. */
  services: Drillable[];
  environment: string;
  onPick(offered: Experiment): void;
}): JSX.Element {
  const t = useTranslate();
  const refOf = (id: string): string =>
    services.find(({ service }) => service === id)!.entityRef;
  const query = useQuery(
    'getOffers',
    [{ entityRef: refOf(step.target.service), environment }],
    ON_DEMAND,
  );
  const experimentsOf = (offers: Offer[] = []): Experiment[] =>
    offers.map(offer => offer.experiment);
  const pickAmong = (some: Experiment[], type: string): void =>
    onPick(some.find(({ fault }) => fault.type === type) ?? some[0]);
  const offered = experimentsOf(query.data?.offers);
  const at = (place: string): Experiment[] =>
    offered.filter(each => placeOf(each) === place);
  const move = useAction(async (api, service: string) => {
    const entityRef = refOf(service);
    const { offers, problem } = await api.getOffers({ entityRef, environment });
    if (offers.length === 0) throw new Error(problem);
    pickAmong(experimentsOf(offers), step.fault.type);
  });
  return (
    <>
      <Choice
        label={t('experiments.faultPicker.service')}
        value={step.target.service}
        others={services.map(({ service }) => service)}
        labelOf={id => id}
        onChange={move.run}
      />
      <Choice
        label={t('experiments.faultPicker.target')}
        value={placeOf(step)}
        others={offered.map(placeOf)}
        labelOf={id =>
          id === ITSELF
            ? t('experiments.faultPicker.serviceItself')
            : t('experiments.faultPicker.itsCallsTo', { id })
        }
        onChange={place => pickAmong(at(place), step.fault.type)}
      />
      <Choice
        label={t('experiments.faultPicker.fault')}
        value={step.fault.type}
        others={at(placeOf(step)).map(({ fault }) => fault.type)}
        labelOf={type => faultLabel(t, type)}
        onChange={type => pickAmong(at(placeOf(step)), type)}
      />
      <FailureAlert
        title={t('experiments.faultPicker.couldNotListFaults')}
        error={move.error ?? query.error}
      />
    </>
  );
}

import { Experiment, FaultType } from '@faultline/plugin-chaos-common';
import { Wishes } from './question/readQuestion';

/** On a service itself, these cut its calls to every dependency. */
const CUT_ALL_CALLS: FaultType[] = ['partition', 'dns-failure'];

interface Choice {
  target: Experiment['target'];
  faultType: FaultType;
  profile?: string;
}

/** The services that the question spares, and that a fault on the service itself would cut off all the same. */
export function alsoCutOff(
  { excluded }: Wishes,
  { target, faultType }: Choice,
): string[] {
  return !target.dependency && CUT_ALL_CALLS.includes(faultType)
    ? excluded.services
    : [];
}

/** What a question rules out, of what a proposer chose. */
export function ruledOutIn(wishes: Wishes, choice: Choice): string[] {
  const { excluded, faults } = wishes;
  const { target, faultType, profile } = choice;
  return [
    ...excluded.services.filter(
      id => id === (target.dependency ?? target.service),
    ),
    // "Partition billing, and not the ledger" only says where the fault goes.
    ...(faults[0] === faultType ? [] : alsoCutOff(wishes, choice)),
    ...excluded.faults.filter(type => type === faultType),
    ...excluded.profiles.filter(name => name === profile),
  ];
}

import {
  Experiment,
  Fault,
  FAULT_PARAMETERS,
  PARAMETER_LABELS,
} from '@faultline/plugin-chaos-common';
import { Choices } from '../coverage/Choices';
import { Wishes } from './question/readQuestion';
import { alsoCutOff } from './ruledOutIn';

const MAX_LISTED = 8;
/** Up to here, "slow for 2 s" may as well mean the delay. */
const SHORT_SECONDS = 10;

type Drafted = Pick<Experiment, 'target' | 'fault'> & { profile: string };
type Note = string | false | undefined;

function onFault(
  { faults, standIns, excluded }: Wishes,
  { fault: { type: faultType }, target }: Drafted,
): Note {
  if (faults.length === 0)
    return 'No fault was recognised in the question, so the plan chose one. Words such as slow, down, errors, hangs, crashes, CPU and memory are understood.';
  if (faults.includes(faultType) && !standIns.includes(faultType))
    return undefined;
  const reason = excluded.faults.includes(faults[0])
    ? 'is ruled out'
    : `cannot be run on ${
        target.dependency ? `the calls to ${target.dependency}` : target.service
      } here`;
  return `${faults[0]} ${reason}, so the fault is ${faultType}.`;
}

function onTarget(
  { services, anyDependency }: Wishes,
  { target }: Drafted,
  { service, options }: Choices,
): Note[] {
  const dependencies = [
    ...new Set(options.flatMap(option => option.target.dependency ?? [])),
  ];
  const others = services.filter(id => id !== service);
  const listed = [
    ...dependencies.slice(0, MAX_LISTED),
    ...(dependencies.length > MAX_LISTED ? ['…'] : []),
  ];
  const isUnnamed =
    others.length === 0 && (anyDependency || services.length === 0);
  return [
    ...others
      .filter(id => id !== target.dependency)
      .map(id =>
        dependencies.includes(id)
          ? `The fault is not on the calls to ${id}. For several faults, give each a clause, as in "A is slow while B is down".`
          : `This fault is not on a call from ${service} to ${id}. To drill ${id} itself, ask on its own page.`,
      ),
    isUnnamed &&
      !target.dependency &&
      `The question names no dependency of ${service}${
        listed.length > 0 ? ` (${listed.join(', ')})` : ''
      }, so the fault is on the service itself.`,
    others.length === 0 &&
      target.dependency &&
      `The question names no dependency to fault, so ${target.dependency} was chosen.`,
  ];
}

/** A model may read a question better than keywords do, so its numbers stand, beside the other reading. */
export function onNumbers({ parameters }: Wishes, fault: Fault): string[] {
  return Object.entries(fault)
    .filter(([name, value]) => name in parameters && value !== parameters[name])
    .map(
      ([name, value]) =>
        `${PARAMETER_LABELS[name]} is ${value}, and the question seems to ask for ${parameters[name]}.`,
    );
}

export function onExclusions({ excluded }: Wishes): string[] {
  const ruledOut = [...new Set(Object.values(excluded).flat())];
  return ruledOut.length > 0
    ? [`Ruled out by the question: ${ruledOut.join(', ')}.`]
    : [];
}

/** Each part of the question that a draft does not follow, and how its exclusions were read. */
export function departures(
  wishes: Wishes,
  drafted: Drafted,
  choices: Choices,
): string[] {
  const { target, fault, profile } = drafted;
  const { unread, numbers, parameters } = wishes;
  const settings = FAULT_PARAMETERS[fault.type];
  const cutOff = alsoCutOff(wishes, { target, faultType: fault.type });
  const notes: Note[] = [
    unread.length > 0 &&
      `Not understood, and left aside: ${unread
        .map(words => `"${words}"`)
        .join(', ')}.`,
    onFault(wishes, drafted),
    ...onTarget(wishes, drafted, choices),
    ...numbers.map(
      number =>
        !number.parameters.some(name => name in settings) &&
        `"${number.words}" was left aside: it matches no setting of this fault.`,
    ),
    'latencyMs' in settings &&
      !('latencyMs' in parameters) &&
      parameters.durationSeconds <= SHORT_SECONDS &&
      `${parameters.durationSeconds} s was read as how long the fault lasts. For a delay, write "by ${parameters.durationSeconds} s".`,
    fault.type === 'http-error' &&
      fault.percent < 100 &&
      !('percent' in parameters) &&
      `The question gives no share, so ${fault.percent}% of requests fail.`,
    wishes.profile &&
      wishes.profile !== profile &&
      `The ${wishes.profile} profile cannot be used here, so the load is ${profile}.`,
    wishes.rps !== undefined &&
      profile !== 'steady' &&
      `The question's rate was read as the normal one. The ${profile} profile goes above it.`,
    ...onExclusions(wishes),
    cutOff.length > 0 &&
      `${fault.type} on ${
        target.service
      } cuts all of its calls, and any to ${cutOff.join(', ')} too.`,
  ];
  return notes.flatMap(note => note || []);
}

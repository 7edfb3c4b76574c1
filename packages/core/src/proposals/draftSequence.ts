import { CausalChain, Experiment } from '@faultline/plugin-chaos-common';
import { firstOfEach } from '../math/firstOfEach';
import {
  deterministicDrafts,
  DeterministicRequest,
  wishesIn,
} from './deterministicDrafts';
import { joinExperiments, Piece } from './joinExperiments';
import { judgeDraft } from './judgeDraft';
import { Wishes } from './question/readQuestion';
import { splitWait } from './question/takeNumbers';

const MAX_CLAUSES = 5;
const JOINT =
  /\b(?:and )?(then|afterwards|after that|while|meanwhile|at the same time|and)\b/i;
const FOLLOWS = /then|after/i;

interface Clause {
  words: string;
  follows: boolean;
  waitSeconds: number;
}

const isStep = ({ faults, isConsequence }: Wishes): boolean =>
  faults.length > 0 && !isConsequence;

/** The parts of a question that each name a fault. Other words stay with the part before them. */
function clausesOf(request: DeterministicRequest): Clause[] {
  const [first, ...rest] = (request.question ?? '').split(JOINT);
  const wishesOf = (question: string) => wishesIn({ ...request, question });
  const clauses = [{ words: first, follows: false, waitSeconds: 0 }];
  for (let at = 0; at < rest.length; at += 2) {
    const [joint, words] = rest.slice(at);
    const last = clauses.at(-1)!;
    const wait = splitWait(words);
    const wishes = wishesOf(wait.rest);
    // "Payment is slow and times out" is one fault.
    const isOwn =
      isStep(wishes) &&
      isStep(wishesOf(last.words)) &&
      (wishes.services.length > 0 ||
        joint.toLocaleLowerCase('en-US') !== 'and');
    if (isOwn)
      clauses.push({
        words: wait.rest,
        follows: FOLLOWS.test(joint),
        waitSeconds: wait.seconds,
      });
    else last.words += `${joint}${words}`;
  }
  return clauses;
}

/**
 * The experiment for a question that names several faults, such as "the cache is lost, then the
 * database is slow", or why there is none. Undefined for a question about one.
 */
export function draftSequence(
  request: DeterministicRequest,
):
  | { experiment: Experiment; chain: CausalChain; notes: string[] }
  | { problem: string }
  | undefined {
  const clauses = clausesOf(request);
  if (clauses.length < 2) return undefined;
  if (clauses.length > MAX_CLAUSES)
    return { problem: `A question may name ${MAX_CLAUSES}.` };
  const pieces: (Piece & { chain: CausalChain })[] = [];
  const notes: string[] = [];
  const excludedElsewhere = clauses.map(
    ({ words }) => wishesIn({ ...request, question: words }).excluded,
  );
  for (const { words, follows, waitSeconds } of clauses) {
    const asked = { ...request, question: words, excludedElsewhere };
    const [noted] = deterministicDrafts(asked);
    const judged = noted && judgeDraft(JSON.stringify(noted.draft), asked);
    if (judged?.reached !== 'compliant')
      return { problem: `"${words.trim()}" cannot be run here.` };
    const ends = pieces.map(
      piece => piece.startAfterSeconds + piece.experiment.fault.durationSeconds,
    );
    const earliest = follows
      ? Math.max(...ends)
      : pieces.at(-1)?.startAfterSeconds ?? 0;
    pieces.push({
      ...judged,
      choices: request.choices,
      startAfterSeconds: earliest + waitSeconds,
    });
    notes.push(...noted.notes.map(note => `Step ${pieces.length}: ${note}`));
  }
  const experiment = joinExperiments(pieces);
  if (typeof experiment === 'string') return { problem: experiment };
  // Whichever clause names a profile names it for the whole load.
  const shaped = pieces.find(
    piece => piece.experiment.workload.profile !== 'steady',
  );
  if (shaped?.experiment.workload.requests.length)
    experiment.workload.profile = shaped.experiment.workload.profile;
  const { profile } = experiment.workload;
  pieces.forEach(({ experiment: { workload } }, index) => {
    if (!['steady', 'existing', profile].includes(workload.profile))
      notes.push(
        `Step ${
          index + 1
        }: The steps share one load, so it is ${profile} and not ${
          workload.profile
        }.`,
      );
  });
  const links = pieces.flatMap(({ chain }) => chain.steps);
  return {
    experiment,
    notes,
    chain: {
      ...pieces[0].chain,
      steps: firstOfEach(links, link => `${link.dependent} ${link.dependency}`),
    },
  };
}

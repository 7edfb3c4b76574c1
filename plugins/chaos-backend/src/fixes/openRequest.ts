import { isoNow, within } from '@faultline/connectors';
import { messageOf } from '../platform/messageOf';
import { NewBranch, NewTicket, Repository, Ticket } from '../scm/Repository';
import { FixRequest } from './FIX_JSON';
import { FixParts } from './FixParts';
import { FixRecord } from './FixStore';

const TIMEOUT_MS = 45_000;
/** Well beyond the timeout, so that a write which was given up has landed or is lost before another try. */
export const CLAIM_MS = 120_000;
/** The host's clock need not agree with ours. */
const SKEW_MS = 15 * 60_000;
const GIVE_UP_MS = 86_400_000;

/** Nothing was opened, and trying again would not help. */
class RefusedError extends Error {}

/** A host that says no has done nothing. Any other failure may have lost only the reply. */
function refusalOf(error: { status?: number }): never {
  const { status = 500 } = error;
  throw status < 500 && status !== 408 && status !== 429
    ? new RefusedError(messageOf(error))
    : error;
}

function ticketOf({ id, request }: FixRecord): NewTicket {
  const { title, body, branch, createdAt } = request;
  const marker = `<!-- faultline ${id} -->`;
  return {
    title,
    body: `${body}\n\n${marker}`,
    marker,
    since: new Date(Date.parse(createdAt) - SKEW_MS).toISOString(),
    branches: branch && { head: branch.name, base: branch.base.branch },
  };
}

/** The branch's name is random and was stored first, so one that exists is from an earlier try. */
async function push(repository: Repository, branch: NewBranch): Promise<void> {
  let commit = await repository.head(branch.name);
  if (!commit) {
    await repository.createBranch(branch).catch(refusalOf);
    commit = await repository.head(branch.name);
  }
  if (!commit) throw new Error(`The new branch ${branch.name} is not there.`);
  for (const { path, text } of branch.files)
    if (!(await repository.readAt(commit, path))?.equals(Buffer.from(text)))
      throw new RefusedError(
        `On the branch ${branch.name}, ${path} is not what the diff showed, so no pull request was opened.`,
      );
}

async function create(
  repository: Repository,
  record: FixRecord,
  isFirstTry: boolean,
): Promise<Ticket> {
  const { branch } = record.request;
  const wanted = ticketOf(record);
  const earlier = !isFirstTry && (await repository.find(wanted));
  if (earlier) return earlier;
  try {
    if (branch) await push(repository, branch);
    return await repository.open(wanted).catch(refusalOf);
  } catch (error) {
    const isRefused = error instanceof RefusedError;
    const landed = await repository.find(wanted).catch(lookup => {
      // A later try can be refused because an earlier one has landed after all.
      if (!isFirstTry) throw lookup;
    });
    if (landed) return landed;
    if (isRefused && branch)
      await repository.deleteBranch(branch.name).catch(() => {});
    throw error;
  }
}

export function stateAfter(
  { request }: FixRecord,
  { state }: Ticket,
  now: string,
): Partial<FixRequest> {
  const mergedAt = state === 'merged' ? request.mergedAt ?? now : undefined;
  return { state, mergedAt, problem: undefined };
}

/**
 * Opens a stored request, or finds that an earlier try has. The caller holds its claim. Afterwards
 * it is open, or closed with the host's refusal, or still opening and to be tried again.
 */
export async function openRequest(
  { context: { clock }, hosts, fixes }: FixParts,
  record: FixRecord,
  isFirstTry: boolean,
): Promise<FixRecord> {
  const { repository: url, branch, createdAt } = record.request;
  const withoutFiles = { branch: branch && { ...branch, files: [] } };
  const changes = await within(clock, TIMEOUT_MS, async signal => {
    const repository = await hosts.connect(url, signal).catch(error => {
      throw isFirstTry ? new RefusedError(messageOf(error)) : error;
    });
    const ticket = await create(repository, record, isFirstTry);
    return {
      ...withoutFiles,
      ...stateAfter(record, ticket, isoNow(clock)),
      number: ticket.number,
      url: repository.linkTo(ticket.number, !branch),
    };
  }).catch((error): Partial<FixRequest> => {
    const problem = messageOf(error);
    return error instanceof RefusedError ||
      clock.now() - Date.parse(createdAt) > GIVE_UP_MS
      ? { ...withoutFiles, state: 'closed', problem }
      : { problem };
  });
  return fixes.save(record, changes);
}

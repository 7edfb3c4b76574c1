import { z } from 'zod';
import {
  NewBranch,
  NewTicket,
  objectIdSchema,
  Repository,
  Ticket,
  ticketNumberSchema,
  TreeFile,
} from './Repository';

/** Of 100 entries. */
const MAX_TREE_PAGES = 30;

const ticketSchema = z
  .object({
    iid: ticketNumberSchema,
    // A merge request is locked while it is being merged.
    state: z.enum(['opened', 'locked', 'merged', 'closed']),
    description: z.string().nullish(),
  })
  .transform(({ description, ...rest }) => ({ ...rest, body: description }));
const treeSchema = z.array(
  z.object({ id: objectIdSchema, path: z.string(), mode: z.string() }),
);

function toTicket(
  { iid: number, state }: z.infer<typeof ticketSchema>,
  isIssue: boolean,
): Ticket {
  if (state === 'opened' || state === 'locked')
    return { number, state: 'open' };
  return { number, state: isIssue ? 'merged' : state };
}

const listOf = (isIssue: boolean): string =>
  isIssue ? '/issues' : '/merge_requests';
const branchPath = (name: string): string =>
  `/repository/branches/${encodeURIComponent(name)}`;

export class GitlabRepository extends Repository {
  protected readonly blobs = '/repository/blobs';

  protected get root(): string {
    return `/projects/${encodeURIComponent(this.connection.slug)}`;
  }

  protected contentsOf(path: string): string {
    return `/repository/files/${encodeURIComponent(path)}`;
  }

  async head(branch: string): Promise<string | undefined> {
    const found = await this.askIfThere(
      branchPath(branch),
      z.object({ commit: z.object({ id: objectIdSchema }) }),
    );
    return found?.commit.id;
  }

  /** With `start_sha`, GitLab refuses a branch that exists. */
  createBranch({ name, base, message, files }: NewBranch): Promise<void> {
    return this.send('/repository/commits', {
      json: {
        branch: name,
        start_sha: base.commit,
        commit_message: message,
        actions: files.map(({ path, text, was }) => ({
          action: was ? 'update' : 'create',
          file_path: path,
          encoding: 'base64',
          content: Buffer.from(text).toString('base64'),
        })),
      },
    });
  }

  deleteBranch(name: string): Promise<void> {
    return this.send(branchPath(name), { method: 'DELETE' });
  }

  async open({ title, body, branches }: NewTicket): Promise<Ticket> {
    const json = {
      title,
      description: body,
      ...(branches && {
        source_branch: branches.head,
        target_branch: branches.base,
        remove_source_branch: true,
      }),
    };
    return toTicket(
      await this.ask(listOf(!branches), ticketSchema, { json }),
      !branches,
    );
  }

  async find(wanted: NewTicket): Promise<Ticket | undefined> {
    const { branches, since } = wanted;
    const filter = branches
      ? { source_branch: branches.head }
      : { created_after: since };
    const found = await this.marked(wanted, page =>
      this.ask(listOf(!branches), z.array(ticketSchema), {
        query: { ...filter, scope: 'all', per_page: 100, page },
      }),
    );
    return found && toTicket(found, !branches);
  }

  async ticket(number: number, isIssue: boolean): Promise<Ticket> {
    return toTicket(
      await this.ask(`${listOf(isIssue)}/${number}`, ticketSchema),
      isIssue,
    );
  }

  linkTo(number: number, isIssue: boolean): string {
    return `${this.connection.url}/-${listOf(isIssue)}/${number}`;
  }

  protected entries(
    ref: string,
    folder: string,
  ): Promise<TreeFile[] | undefined> {
    return this.pages(MAX_TREE_PAGES, async page => {
      const query = { ref, path: folder || undefined, recursive: 'true', page };
      const entries = await this.askIfThere('/repository/tree', treeSchema, {
        query: { ...query, per_page: 100 },
      });
      return (entries ?? []).map(({ id, ...rest }) => ({ ...rest, blob: id }));
    });
  }
}

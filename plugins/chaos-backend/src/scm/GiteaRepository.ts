import { z } from 'zod';
import {
  HubRepository,
  hubTicketSchema,
  HubTree,
  hubTreeSchema,
} from './HubRepository';
import {
  encodePath,
  NewBranch,
  NewTicket,
  objectIdSchema,
  Ticket,
} from './Repository';

/** Of 1,000 entries. */
const MAX_TREE_PAGES = 20;

export class GiteaRepository extends HubRepository {
  async head(branch: string): Promise<string | undefined> {
    const found = await this.askIfThere(
      `/branches/${encodePath(branch)}`,
      z.object({ commit: z.object({ id: objectIdSchema }) }),
    );
    return found?.commit.id;
  }

  /** Gitea starts from the branch's tip, and refuses if a file there is not the one that was read. */
  createBranch({ name, base, message, files }: NewBranch): Promise<void> {
    return this.send('/contents', {
      json: {
        branch: base.branch,
        new_branch: name,
        message,
        files: files.map(({ path, text, was }) => ({
          operation: was ? 'update' : 'create',
          path,
          sha: was?.blob,
          content: Buffer.from(text).toString('base64'),
        })),
      },
    });
  }

  deleteBranch(name: string): Promise<void> {
    return this.send(`/branches/${encodePath(name)}`, { method: 'DELETE' });
  }

  async find(wanted: NewTicket): Promise<Ticket | undefined> {
    const { branches, since } = wanted;
    const type = branches ? 'pulls' : 'issues';
    const found = await this.marked(wanted, page =>
      this.ask('/issues', z.array(hubTicketSchema), {
        query: { type, since, state: 'all', limit: 50, page },
      }),
    );
    return found && this.ticket(found.number, !branches);
  }

  linkTo(number: number, isIssue: boolean): string {
    return `${this.connection.url}/${isIssue ? 'issues' : 'pulls'}/${number}`;
  }

  protected tree(id: string, recursive: boolean): Promise<HubTree | undefined> {
    return this.pages(MAX_TREE_PAGES, async page => {
      const { tree } = await this.ask(`/git/trees/${id}`, hubTreeSchema, {
        query: { recursive: String(recursive), per_page: 1000, page },
      });
      return tree ?? [];
    });
  }
}

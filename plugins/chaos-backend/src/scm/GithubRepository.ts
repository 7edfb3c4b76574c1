import { z } from 'zod';
import {
  HubRepository,
  hubTicketSchema,
  HubTree,
  hubTreeSchema,
  toTicket,
} from './HubRepository';
import {
  encodePath,
  NewBranch,
  NewTicket,
  objectIdSchema,
  Ticket,
} from './Repository';

const objectSchema = z.object({ sha: objectIdSchema });

export class GithubRepository extends HubRepository {
  async head(branch: string): Promise<string | undefined> {
    const ref = await this.askIfThere(
      `/git/ref/heads/${encodePath(branch)}`,
      z.object({ object: objectSchema }),
    );
    return ref?.object.sha;
  }

  async createBranch({ name, base, message, files }: NewBranch): Promise<void> {
    const parent = await this.ask(
      `/git/commits/${base.commit}`,
      z.object({ tree: objectSchema }),
    );
    const tree = await this.ask('/git/trees', objectSchema, {
      json: {
        base_tree: parent.tree.sha,
        tree: files.map(({ path, text, was }) => ({
          path,
          mode: was?.mode ?? '100644',
          type: 'blob',
          content: text,
        })),
      },
    });
    const { sha } = await this.ask('/git/commits', objectSchema, {
      json: { message, tree: tree.sha, parents: [base.commit] },
    });
    await this.send('/git/refs', { json: { ref: `refs/heads/${name}`, sha } });
  }

  deleteBranch(name: string): Promise<void> {
    return this.send(`/git/refs/heads/${encodePath(name)}`, {
      method: 'DELETE',
    });
  }

  async find(wanted: NewTicket): Promise<Ticket | undefined> {
    const { branches, since } = wanted;
    const list = z.array(hubTicketSchema);
    const [owner] = this.connection.slug.split('/');
    const found = await this.marked(wanted, page =>
      this.ask(branches ? '/pulls' : '/issues', list, {
        query: {
          ...(branches ? { head: `${owner}:${branches.head}` } : { since }),
          state: 'all',
          per_page: 100,
          page,
        },
      }),
    );
    return found && toTicket(found, !branches);
  }

  linkTo(number: number, isIssue: boolean): string {
    return `${this.connection.url}/${isIssue ? 'issues' : 'pull'}/${number}`;
  }

  protected async tree(
    id: string,
    recursive: boolean,
  ): Promise<HubTree | undefined> {
    const { tree, truncated } = await this.ask(
      `/git/trees/${id}`,
      hubTreeSchema,
      // Any value means yes.
      { query: { recursive: recursive ? 1 : undefined } },
    );
    return truncated ? undefined : tree ?? [];
  }
}

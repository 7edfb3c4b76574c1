import { z } from 'zod';
import {
  encodePath,
  NewTicket,
  objectIdSchema,
  Repository,
  Ticket,
  ticketNumberSchema,
  TreeFile,
} from './Repository';

export const hubTicketSchema = z.object({
  number: ticketNumberSchema,
  state: z.enum(['open', 'closed']),
  body: z.string().nullish(),
  merged_at: z.string().nullish(),
});
export const hubTreeSchema = z.object({
  // Gitea gives null for a page past the end.
  tree: z
    .array(
      z.object({ path: z.string(), mode: z.string(), sha: objectIdSchema }),
    )
    .nullable(),
  truncated: z.boolean(),
});
export type HubTree = NonNullable<z.infer<typeof hubTreeSchema>['tree']>;

export function toTicket(
  { number, state, merged_at }: z.infer<typeof hubTicketSchema>,
  isIssue: boolean,
): Ticket {
  if (state === 'open') return { number, state };
  return { number, state: isIssue || merged_at ? 'merged' : 'closed' };
}

/** What the APIs of GitHub and Gitea have in common. */
export abstract class HubRepository extends Repository {
  protected readonly blobs = '/git/blobs';

  protected get root(): string {
    return `/repos/${this.connection.slug}`;
  }

  protected contentsOf(path: string): string {
    return `/contents/${encodePath(path)}`;
  }

  /** Gives undefined if it is too large to list. */
  protected abstract tree(
    id: string,
    recursive: boolean,
  ): Promise<HubTree | undefined>;

  async open({ title, body, branches }: NewTicket): Promise<Ticket> {
    return toTicket(
      await this.ask(branches ? '/pulls' : '/issues', hubTicketSchema, {
        json: { title, body, ...branches },
      }),
      !branches,
    );
  }

  async ticket(number: number, isIssue: boolean): Promise<Ticket> {
    const path = `/${isIssue ? 'issues' : 'pulls'}/${number}`;
    return toTicket(await this.ask(path, hubTicketSchema), isIssue);
  }

  protected async entries(
    commit: string,
    folder: string,
  ): Promise<TreeFile[] | undefined> {
    let id = commit;
    for (const name of folder ? folder.split('/') : []) {
      const level = await this.tree(id, false);
      const entry = level?.find(
        ({ path, mode }) => path === name && Number(mode) === 40000,
      );
      if (!entry) return level && [];
      id = entry.sha;
    }
    return (await this.tree(id, true))?.map(({ path, mode, sha }) => ({
      path: folder ? `${folder}/${path}` : path,
      blob: sha,
      mode,
    }));
  }
}

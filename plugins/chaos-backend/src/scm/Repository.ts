import { HttpCall, HttpClient, HttpError } from '@faultline/connectors';
import { z } from 'zod';

/** A regular file of a commit. */
export interface TreeFile {
  path: string;
  blob: string;
  mode: string;
}

export interface NewBranch {
  name: string;
  base: { branch: string; commit: string };
  message: string;
  /** `was` is absent for a new file. */
  files: { path: string; text: string; was?: TreeFile }[];
}

/** A pull request or an issue. An issue that was closed counts as `merged`. */
export interface Ticket {
  number: number;
  state: 'open' | 'merged' | 'closed';
}

export interface NewTicket {
  title: string;
  /** It contains `marker`. */
  body: string;
  /** With `since`, this finds it again after a lost reply. */
  marker: string;
  since: string;
  /** Absent for an issue. */
  branches?: { head: string; base: string };
}

export interface Connection {
  /** The repository's page. */
  url: string;
  /** Such as `shop/checkout`. */
  slug: string;
  /** The key of its integration, for errors. */
  setting: string;
  client: HttpClient;
  signal: AbortSignal;
}

/** As a part of a path, with its slashes kept. */
export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

export const objectIdSchema = z.string().regex(/^[0-9a-f]{40,64}$/);
export const ticketNumberSchema = z.number().int().positive();
const contentSchema = z
  .object({ content: z.string(), encoding: z.literal('base64') })
  .transform(({ content }) => Buffer.from(content, 'base64'));
const REGULAR_MODES = ['100644', '100755'];

/** One repository on a configured host. Nothing here can write to a branch that exists. */
export abstract class Repository {
  constructor(protected readonly connection: Connection) {}

  /** Below the API's base address. */
  protected abstract get root(): string;
  protected abstract readonly blobs: string;
  protected abstract contentsOf(path: string): string;

  /** The commit at the tip of a branch, if there is such a branch. */
  abstract head(branch: string): Promise<string | undefined>;
  /** Creates the branch together with its one commit, and fails if it exists. */
  abstract createBranch(branch: NewBranch): Promise<void>;
  abstract deleteBranch(name: string): Promise<void>;
  abstract open(ticket: NewTicket): Promise<Ticket>;
  abstract find(ticket: NewTicket): Promise<Ticket | undefined>;
  abstract ticket(number: number, isIssue: boolean): Promise<Ticket>;
  /** Made here, since a reply could name any address. */
  abstract linkTo(number: number, isIssue: boolean): string;
  protected abstract entries(
    commit: string,
    folder: string,
  ): Promise<TreeFile[] | undefined>;

  async defaultBranch(): Promise<string> {
    const schema = z.object({ default_branch: z.string() });
    return (await this.ask('', schema)).default_branch;
  }

  /** All files below a folder, without links. Gives undefined if there are too many to list. */
  async files(commit: string, folder: string): Promise<TreeFile[] | undefined> {
    return (await this.entries(commit, folder))?.filter(({ mode }) =>
      REGULAR_MODES.includes(mode),
    );
  }

  read({ blob }: TreeFile): Promise<Buffer> {
    return this.ask(`${this.blobs}/${blob}`, contentSchema);
  }

  readAt(ref: string, path: string): Promise<Buffer | undefined> {
    return this.askIfThere(this.contentsOf(path), contentSchema, {
      query: { ref },
    });
  }

  protected async send(path: string, call: HttpCall): Promise<void> {
    const { client, signal } = this.connection;
    await client
      .send(`${this.root}${path}`, { ...call, signal })
      .catch(error => this.explain(error));
  }

  protected async ask<T>(
    path: string,
    schema: z.ZodType<T>,
    call: HttpCall = {},
  ): Promise<T> {
    const { client, signal } = this.connection;
    const { success, data } = schema.safeParse(
      await client
        .json(`${this.root}${path}`, { ...call, signal })
        .catch(error => this.explain(error)),
    );
    if (!success) this.explain(client.unexpectedReply('its API does not give'));
    return data as T;
  }

  protected askIfThere<T>(
    path: string,
    schema: z.ZodType<T>,
    call?: HttpCall,
  ): Promise<T | undefined> {
    return this.ask(path, schema, call).catch(error => {
      if (error.status === 404) return undefined;
      throw error;
    });
  }

  /** Reads pages until one is empty, since a host may give fewer than were asked for. Gives undefined past the limit. */
  protected async pages<T>(
    limit: number,
    read: (page: number) => Promise<T[]>,
  ): Promise<T[] | undefined> {
    const all: T[] = [];
    for (let page = 1; page <= limit + 1; page++) {
      const items = await read(page);
      if (items.length === 0) return all;
      all.push(...items);
    }
    return undefined;
  }

  /** The ticket whose text has the marker, among those that `read` lists. */
  protected async marked<T extends { body?: string | null }>(
    { marker }: NewTicket,
    read: (page: number) => Promise<T[]>,
  ): Promise<T | undefined> {
    const listed = await this.pages(40, read);
    if (listed) return listed.findLast(({ body }) => body?.includes(marker));
    throw new Error(
      `${this.connection.slug} has too many recent issues to tell whether this one is among them.`,
    );
  }

  /** The client's own remedies name settings that an integration does not have. */
  private explain(error: HttpError): never {
    const { slug, setting } = this.connection;
    const { problem, status = 0 } = error;
    let remedy = `Check that it is running at the address in ${setting}.`;
    if (status >= 300)
      remedy = `If ${slug} has moved, give the entity its new address.`;
    if (status >= 400) remedy = `Check the settings of ${slug}.`;
    if ([401, 403, 404].includes(status))
      remedy = `Check that ${slug} exists, and that the credentials in ${setting} may write its contents, pull requests and issues.`;
    if (status === 429 || status >= 500) remedy = 'Try again later.';
    throw new HttpError(problem, remedy, error.status);
  }
}

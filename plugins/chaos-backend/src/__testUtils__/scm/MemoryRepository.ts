import { createHash } from 'node:crypto';

export type Files = Record<string, string | Buffer>;

export interface StoredTicket {
  number: number;
  title: string;
  body: string;
  state: 'open' | 'merged' | 'closed';
  head?: string;
  base?: string;
}

/** What a host keeps of one repository. A commit and its tree have one id. */
export class MemoryRepository {
  readonly branches = new Map<string, string>();
  readonly tickets: StoredTicket[] = [];
  private readonly objects = new Map<string, any>();

  constructor(files: Files, readonly defaultBranch = 'main') {
    this.branches.set(defaultBranch, this.put(files));
  }

  put(object: Files | string | Buffer): string {
    const id = createHash('sha1').update(JSON.stringify(object)).digest('hex');
    this.objects.set(id, object);
    return id;
  }

  blob(id: string): string | Buffer {
    return this.objects.get(id);
  }

  /** Of a branch, a commit or a tree. */
  files(ref = this.defaultBranch): Files {
    return this.objects.get(this.branches.get(ref) ?? ref);
  }

  push(files: Files, branch = this.defaultBranch): void {
    const before = this.files(branch) ?? this.files();
    this.branches.set(branch, this.put({ ...before, ...files }));
  }

  /** Undefined if the branch is missing, or has an open request already. */
  open(
    ticket: Omit<StoredTicket, 'number' | 'state'>,
  ): StoredTicket | undefined {
    const { head } = ticket;
    const isTaken = this.tickets.some(
      each => each.head === head && each.state === 'open',
    );
    if (head && (isTaken || !this.branches.has(head))) return undefined;
    const number = this.tickets.length + 1;
    this.tickets.push({ ...ticket, number, state: 'open' });
    return this.tickets.at(-1);
  }

  merge(number: number): void {
    const ticket = this.tickets[number - 1];
    this.push(this.files(ticket.head), ticket.base);
    ticket.state = 'merged';
  }
}

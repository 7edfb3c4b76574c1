import { mapValues } from 'lodash';
import { Files, MemoryRepository, StoredTicket } from './MemoryRepository';

interface Call {
  repository: MemoryRepository;
  /** What the route's pattern captured, decoded. */
  id: string;
  query: URLSearchParams;
  body: any;
  /** The most entries that a tree is given with. */
  treeLimit: number;
}

/** By a pattern of the method and the path below the repository's. A number is a refusal, and undefined a 404. */
export type Dialect = Record<string, (call: Call) => unknown>;

const content = (text?: string | Buffer): object | undefined =>
  text === undefined
    ? undefined
    : {
        encoding: 'base64',
        content: Buffer.from(text).toString('base64').replace(/.{60}/g, '$&\n'),
      };

function pageOf<T>(items: T[], query: URLSearchParams, usual: number): T[] {
  const size = Math.min(Number(query.get('per_page') ?? usual), 100);
  const page = Number(query.get('page') ?? 1);
  return items.slice((page - 1) * size, page * size);
}

function below(files: Files, folder: string): Files {
  return Object.fromEntries(
    Object.entries(files)
      .filter(([path]) => path.startsWith(`${folder}/`))
      .map(([path, text]) => [path.slice(folder.length + 1), text]),
  );
}

function asGithub(ticket?: StoredTicket): object | undefined {
  return (
    ticket && {
      ...ticket,
      state: ticket.state === 'open' ? 'open' : 'closed',
      merged_at: ticket.state === 'merged' ? new Date().toISOString() : null,
      html_url: 'https://elsewhere.invalid/',
    }
  );
}

function asGitlab(ticket?: StoredTicket): object | undefined {
  return (
    ticket && {
      id: 9000 + ticket.number,
      iid: ticket.number,
      description: ticket.body,
      state: ticket.state === 'open' ? 'opened' : ticket.state,
    }
  );
}

const both: Dialect = {
  'GET ': ({ repository }) => ({ default_branch: repository.defaultBranch }),
};

export const GITHUB: Dialect = {
  ...both,
  'GET /git/ref/heads/(.+)'({ repository, id }) {
    const sha = repository.branches.get(id);
    return sha && { object: { sha } };
  },
  'GET /git/trees/(\\w+)'({ repository, id, query, treeLimit }) {
    const files = repository.files(id);
    const paths = Object.keys(files).map(path =>
      query.has('recursive') ? path : path.split('/')[0],
    );
    const tree = [...new Set(paths)].map(path => ({
      path,
      mode: path in files ? '100644' : '040000',
      sha: repository.put(files[path] ?? below(files, path)),
    }));
    const truncated = query.has('recursive') && tree.length > treeLimit;
    return { tree: truncated ? tree.slice(0, treeLimit) : tree, truncated };
  },
  'GET /git/blobs/(\\w+)': ({ repository, id }) => content(repository.blob(id)),
  'GET /contents/(.+)': ({ repository, id, query }) =>
    content(repository.files(query.get('ref')!)[id]),
  'GET /git/commits/(\\w+)': ({ id }) => ({ tree: { sha: id } }),
  'POST /git/trees': ({ repository, body }) => ({
    sha: repository.put({
      ...repository.files(body.base_tree ?? 'none'),
      ...Object.fromEntries(
        body.tree.map((each: any) => [each.path, each.content]),
      ),
    }),
  }),
  'POST /git/commits': ({ body }) => ({ sha: body.tree }),
  'POST /git/refs'({ repository, body }) {
    const name = body.ref.replace('refs/heads/', '');
    if (repository.branches.has(name)) return 422;
    repository.branches.set(name, body.sha);
    return {};
  },
  'DELETE /git/refs/heads/(.+)': ({ repository, id }) =>
    repository.branches.delete(id) ? {} : 422,
  'POST /(?:pulls|issues)': ({ repository, body }) =>
    asGithub(repository.open(body)) ?? 422,
  'GET /(?:pulls|issues)/(\\d+)': ({ repository, id }) =>
    asGithub(repository.tickets[Number(id) - 1]),
  'GET /(?:pulls|issues)'({ repository, query }) {
    const head = query.get('head')?.split(':')[1];
    const listed = repository.tickets.filter(
      each =>
        (!head || each.head === head) &&
        (query.get('state') === 'all' || each.state === 'open'),
    );
    return pageOf(listed.toReversed(), query, 30).map(asGithub);
  },
};

export const GITLAB: Dialect = {
  ...both,
  'GET /repository/branches/([^/]+)'({ repository, id }) {
    const commit = repository.branches.get(id);
    return commit && { commit: { id: commit } };
  },
  'GET /repository/tree'({ repository, query }) {
    const folder = query.get('path');
    const entries = Object.entries(repository.files(query.get('ref')!)).filter(
      ([path]) => !folder || path.startsWith(`${folder}/`),
    );
    return pageOf(entries, query, 20).map(([path, text]) => ({
      id: repository.put(text),
      path,
      mode: '100644',
    }));
  },
  'GET /repository/blobs/(\\w+)': ({ repository, id }) =>
    content(repository.blob(id)),
  'GET /repository/files/([^/]+)': ({ repository, id, query }) =>
    content(repository.files(query.get('ref')!)[id]),
  'POST /repository/commits'({ repository, body }) {
    if (repository.branches.has(body.branch)) return 400;
    const files = repository.files(body.start_sha);
    const actions: Record<string, any> = Object.fromEntries(
      body.actions.map((each: any) => [each.file_path, each]),
    );
    for (const [path, { action }] of Object.entries(actions))
      if ((action === 'update') !== path in files) return 400;
    const changed = mapValues(actions, each =>
      Buffer.from(each.content, each.encoding).toString(),
    );
    const id = repository.put({ ...files, ...changed });
    repository.branches.set(body.branch, id);
    return { id };
  },
  'DELETE /repository/branches/([^/]+)': ({ repository, id }) =>
    repository.branches.delete(id) ? {} : 404,
  'POST /(?:merge_requests|issues)': ({ repository, body }) =>
    asGitlab(
      repository.open({
        title: body.title,
        body: body.description,
        head: body.source_branch,
        base: body.target_branch,
      }),
    ) ?? 409,
  'GET /(?:merge_requests|issues)/(\\d+)': ({ repository, id }) =>
    asGitlab(repository.tickets[Number(id) - 1]),
  'GET /(?:merge_requests|issues)'({ repository, query }) {
    const head = query.get('source_branch') ?? undefined;
    const listed = repository.tickets.filter(each => each.head === head);
    return pageOf(listed.toReversed(), query, 20).map(asGitlab);
  },
};

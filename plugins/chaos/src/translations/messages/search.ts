export const search = {
  result: {
    open: 'Open finding',
    accepted: 'Accepted finding',
    serviceIn: '{{service}} in {{environment}}',
    owner: 'Owner: {{owner}}',
  },
  linkedFinding: {
    title: 'The finding that you followed',
    hide: 'Hide',
    what: 'the finding',
    unknown: 'This service has no such finding. Its findings are listed below.',
  },
} as const;

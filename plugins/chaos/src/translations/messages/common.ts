export const common = { noData: 'no data' } as const;

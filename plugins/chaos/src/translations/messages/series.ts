export const series = {} as const;

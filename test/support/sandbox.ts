// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- tests start it as `npm start` does
export * from '../../scripts/sandbox/startSandbox';

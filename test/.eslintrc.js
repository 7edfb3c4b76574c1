module.exports =
  require('@backstage/cli/config/eslint-factory').createConfigForRole(
    __dirname,
    'cli',
    {
      rules: {
        'no-restricted-syntax': 'off',
        '@backstage/no-undeclared-imports': 'off',
        // Tests start the portal with the code of `npm start`, which is in no package.
        '@backstage/no-relative-monorepo-imports': 'off',
      },
    },
  );

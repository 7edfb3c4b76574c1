module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  // This package is never built, and skipping aloud is its job.
  rules: {
    'no-restricted-syntax': 'off',
    'jest/no-disabled-tests': 'off',
    'jest/expect-expect': 'off',
    'jest/valid-title': 'off',
    'jest/no-export': 'off',
    'jest/valid-describe-callback': 'off',
  },
});

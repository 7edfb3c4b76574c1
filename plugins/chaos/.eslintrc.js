const WORDS = '/[A-Za-z]{2}/';
const SHOWN =
  '/^(aria-label|consequence|description|label|note|placeholder|question|secondaryLabel|title|titleAccess|what)$/';

/** Where a value ends up on screen. */
const PLACES = [
  `JSXAttribute[name.name=${SHOWN}]`,
  `JSXAttribute[name.name=${SHOWN}] > JSXExpressionContainer`,
  ':matches(JSXElement, JSXFragment) > JSXExpressionContainer',
  `Property[key.name=${SHOWN}]`,
];
const CHOICE = ':matches(ConditionalExpression, LogicalExpression)';
const TEXTS = [
  `Literal[value=${WORDS}]`,
  `TemplateLiteral > TemplateElement[value.raw=${WORDS}]`,
];

const selectors = [
  `JSXElement[openingElement.name.name!='code'] > JSXText[value=${WORDS}]`,
  `JSXFragment > JSXText[value=${WORDS}]`,
  ...PLACES.flatMap(place => [place, `${place} > ${CHOICE}`]).flatMap(place =>
    TEXTS.map(text => `${place} > ${text}`),
  ),
];

const config = require('@backstage/cli/config/eslint-factory')(__dirname);

// Backstage's own use of this rule in frontend plugins replaces its `restrictedSrcSyntax` option.
config.overrides.push({
  files: ['src/components/**'],
  excludedFiles: ['**/*.test.*', '**/styleFor.ts'],
  rules: {
    'no-restricted-syntax': [
      ...config.rules['no-restricted-syntax'],
      ...selectors.map(selector => ({
        selector,
        message: 'Text on a page is a message: see docs/translations.md.',
      })),
    ],
  },
});

module.exports = config;

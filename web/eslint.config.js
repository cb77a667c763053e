import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

const FROM_ROOT = String.raw`/^\x2F/`;
const BARE_PATHS = [
  `SvelteAttribute[key.name=/^(href|src|action)$/][value.0.value=${FROM_ROOT}]`,
  `CallExpression[callee.name=/^(goto|fetch)$/][arguments.0.value=${FROM_ROOT}]`,
  `CallExpression[callee.name=/^(goto|fetch)$/][arguments.0.quasis.0.value.raw=${FROM_ROOT}]`,
];

export default ts.config(
  { ignores: ['.svelte-kit', 'build', 'src/graphql-env.d.ts'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      // TypeScript checks names, and knows the types that this rule does not.
      'no-undef': 'off',
      'svelte/button-has-type': 'error',
      // That rule cannot see through `link`, which adds the prefix. The next one takes its place.
      'svelte/no-navigation-without-resolve': 'off',
      'no-restricted-syntax': [
        'error',
        ...BARE_PATHS.map((selector) => ({
          selector,
          message: 'Wrap it in `link`, to work under a prefix.',
        })),
      ],
    },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
);

import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { importsPlugin } from './scripts/lint-imports.ts';

const FRAMEWORKS = ['react', 'react/*', 'react-dom', 'react-dom/*', 'astro', 'astro:*', 'd3-*'];

const WITH_TYPES = { parserOptions: { project: 'tsconfig.lint.json' } };

const PAGE = ['document', 'window', 'localStorage', 'location', 'history'];

/** Ways to be short by being dense. Each has a plainer form. */
const DENSE = [
  {
    selector:
      'VariableDeclarator[id.type=ArrayPattern]:matches([init.type=ArrayExpression], [init.expression.type=ArrayExpression]):not([init.elements.0.type=SpreadElement])',
    message: 'Declare one thing a line.',
  },
  {
    selector: 'SequenceExpression:not(ForStatement > .update)',
    message: 'Write a statement for each step, in place of the comma operator.',
  },
  {
    selector: [
      'SpreadElement > :matches(ObjectExpression, ArrayExpression)',
      'JSXSpreadAttribute > ObjectExpression',
    ].join(),
    message: 'Write the members in place, and spread no literal.',
  },
];

/** Keeps packages, and perhaps the page's globals, out of some folders of `src`. */
function without(folders, packages, globals = []) {
  const message = 'This layer may not depend on it. See docs/architecture.md.';
  return {
    files: folders.map((folder) => `src/${folder}/**`),
    ignores: ['**/tests/**'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ group: packages, message }] }],
      'no-restricted-globals': ['error', ...globals],
    },
  };
}

export default defineConfig(
  globalIgnores(['dist', '.astro', '.cache', 'bench/.build', 'bin/lib', 'test-results']),
  js.configs.recommended,
  ts.configs.strict,
  astro.configs.recommended,
  { files: ['**/*.tsx', 'src/components/**/use*.ts'], ...reactHooks.configs.flat.recommended },
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.astro', 'src/components/**/*.js'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['{src,scripts}/**/*.{ts,tsx}'],
    // Type-aware rules would take AssemblyScript's casts for needless ones.
    ignores: ['**/*.as.ts', '**/*.astro/**', 'src/**/tests/**'],
    languageOptions: WITH_TYPES,
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
    },
  },
  {
    files: ['**/tests/**/*.{ts,tsx}'],
    ignores: ['**/*.as.ts'],
    languageOptions: WITH_TYPES,
    // An assertion that is not awaited cannot fail its test.
    rules: { '@typescript-eslint/no-floating-promises': 'error' },
  },
  {
    rules: {
      'no-restricted-syntax': ['error', ...DENSE],
      'one-var': ['error', 'never'],
    },
  },
  {
    files: ['**/*.as.ts'],
    rules: {
      // A register tile is laid out as a tile.
      'one-var': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['src/**/*.{ts,tsx,astro,mdx}'],
    plugins: { book: importsPlugin },
    rules: { 'book/one-way': 'error' },
  },
  { files: ['src/**/*.mdx'], processor: 'book/mdx' },
  without(
    ['runtime', 'simulator', 'wgsl', 'formats', 'numerics', 'kernels', 'exercises', 'lab'],
    [...FRAMEWORKS, 'node:*'],
    PAGE,
  ),
  without(['cli'], FRAMEWORKS, PAGE),
  without(['components', 'book', 'content/docs'], ['node:*']),
);

// What the playground takes of a program's files.

export const FILE_LIMITS = {
  files: 200,
  /** Of the files that are added at once. */
  bytes: 2 ** 28,
  codeCharacters: 2 ** 20,
  /** Data joins a draft while all its files stay within this. A browser stores about 5 MB for the whole book. */
  storedCharacters: 2 ** 18,
} as const;

// What the playground takes of a program's files.

export const FILE_LIMITS = {
  files: 200,
  /** Of the files that are added at once. */
  bytes: 2 ** 28,
  /** Of all files together, in a draft. A browser stores about five times as much for the whole book. */
  storedCharacters: 2 ** 20,
} as const;

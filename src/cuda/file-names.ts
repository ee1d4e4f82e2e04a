// What a program's file is, by its name. The page uses these without the front end.

export const isC = (path: string): boolean => path.endsWith('.c');
export const isSource = (path: string): boolean => /\.(cu|cpp|cc|cxx|c|hip)$/i.test(path);
export const isHeader = (path: string): boolean => /\.(cuh|h|hh|hpp|hxx|inc|inl)$/i.test(path);

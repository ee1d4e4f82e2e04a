// Tells a whole program from a lone kernel. It loads nothing of the front end.

const COMMENTS_AND_LITERALS =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){1,4}'/g;

/** Whether the text defines a function `main`. */
export function hasMain(source: string): boolean {
  const code = source.replace(COMMENTS_AND_LITERALS, ' ');
  return /(?<![\w.>:])main\s*\([^(){};]*\)\s*(?:->\s*int\s*|try\s*)?\{/.test(code);
}

// Writes a function of WGSL as text.
import { isSimple, type Code, type Loop, type Simple, type WgslFunction } from './wgsl.ts';

function simple(code: Simple): string {
  if (code.kind === 'do') return code.text;
  return `${code.kind} ${code.name}${code.value === undefined ? `: ${code.type}` : ` = ${code.value}`}`;
}

function braced(lines: readonly string[]): string {
  return `{${lines.map((line) => `\n${line}`.replaceAll('\n', '\n  ')).join('')}\n}`;
}

const block = (body: readonly Code[]): string => braced(body.map(statement));

function loop({ start, test, body, continuing, until }: Loop): string {
  if (test !== undefined || start) {
    const [first, next] = [start, continuing.find(isSimple)].map((each) => each && simple(each));
    const head =
      first || next ? `for (${first ?? ''}; ${test ?? ''}; ${next ?? ''})` : `while (${test})`;
    return `${head} ${block(body)}`;
  }
  const after = [...continuing.map(statement), ...(until ? [`break if ${until};`] : [])];
  const tail = after.length > 0 ? [`continuing ${braced(after)}`] : [];
  return `loop ${braced([...body.map(statement), ...tail])}`;
}

function statement(code: Code): string {
  switch (code.kind) {
    case 'block':
      return block(code.body);
    case 'if': {
      const { test, then, otherwise } = code;
      const isChain = otherwise.length === 1 && otherwise[0].kind === 'if';
      const rest = isChain ? statement(otherwise[0]) : block(otherwise);
      return `if (${test}) ${block(then)}${otherwise.length > 0 ? ` else ${rest}` : ''}`;
    }
    case 'loop':
      return loop(code);
    case 'switch': {
      const cases = code.cases.map(
        ({ labels, body }) => `case ${labels.join(', ')}: ${block(body)}`,
      );
      return `switch (${code.selector}) ${braced(cases)}`;
    }
    case 'break':
    case 'continue':
      return `${code.kind};`;
    case 'return':
      return code.value ? `return ${code.value};` : 'return;';
    default:
      return `${simple(code)};`;
  }
}

export function print({ head, result, body }: WgslFunction): string {
  return `${head} ${result ? `-> ${result} ` : ''}${block(body)}`;
}

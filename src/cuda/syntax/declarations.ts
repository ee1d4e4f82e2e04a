// Variables, functions, structs, enums and aliases, wherever they are declared.
import { lacking, type Cursor } from './cursor.ts';
import { operatorAhead, parseExpression, parseList } from './expressions.ts';
import { scanHost } from './host.ts';
import { parseBlock } from './statements.ts';
import type {
  Declaration,
  Expression,
  FunctionDeclaration,
  TemplateParameter,
  VariableDeclaration,
  WrittenType,
} from './tree.ts';
import {
  parseDeclarator,
  parsePointers,
  parseSpecifiers,
  parseTemplateArgument,
  parseTemplateArguments,
  startsType,
} from './types.ts';

interface Context {
  /** Outside any function. */
  isOuter?: boolean;
  /** The struct in hand, and its methods' bodies, which are parsed at its end. */
  own?: { name: string; bodies: (() => void)[] };
  template?: TemplateParameter[];
}

const DEVICE = ['__global__', '__device__', 'constexpr'];
const named = (name: string, line: number): WrittenType => ({ kind: 'named', name, line });

function parameter(cursor: Cursor): VariableDeclaration {
  const { words, type } = parseSpecifiers(cursor);
  if (!type) throw cursor.unexpected('a parameter’s type');
  const own = parseDeclarator(cursor, type);
  cursor.declare(own.name, 'value');
  return {
    kind: 'variable',
    words,
    ...own,
    value: cursor.accept('=') ? parseExpression(cursor, 'list') : undefined,
  };
}

function templateParameter(cursor: Cursor): TemplateParameter {
  const isType = cursor.accept('typename') || cursor.accept('class');
  const type = isType ? undefined : parseSpecifiers(cursor).type;
  if (/^(\.\.\.|<|::)$/.test(cursor.next.text)) throw lacking(cursor.next, 'this kind of template');
  const name = cursor.next.kind === 'word' ? cursor.word() : '';
  cursor.declare(name, isType ? 'type' : 'value');
  return { name, type, fallback: cursor.accept('=') ? parseTemplateArgument(cursor) : undefined };
}

function enumeration(cursor: Cursor, name: string, made: Declaration[]): void {
  let next: Expression = { kind: 'number', line: 0, text: '0' };
  made.push({ kind: 'alias', name, line: cursor.next.line, type: named('int', 0) });
  cursor.list('}', () => {
    const [{ line }, own] = [cursor.next, cursor.word()];
    const value = cursor.accept('=') ? parseExpression(cursor, 'list') : next;
    cursor.declare(own, 'value');
    made.push({
      kind: 'variable',
      name: own,
      line,
      type: named('int', line),
      value,
      words: new Set(['constexpr', 'static']),
    });
    next = {
      kind: 'binary',
      line,
      operator: '+',
      left: { kind: 'name', line, name: own },
      right: { kind: 'number', line, text: '1' },
    };
  });
}

/** A struct or an enum that is defined here. */
function tagged(
  cursor: Cursor,
  { template }: Context,
  made: Declaration[],
): WrittenType | undefined {
  const start = cursor.at;
  const { text: tag, line } = cursor.take();
  if (tag === 'enum' && !cursor.accept('class')) cursor.accept('struct');
  const align = cursor.accept('__align__') ? parseList(cursor).items.at(0) : undefined;
  const name = cursor.next.kind === 'word' ? cursor.word() : `Unnamed${start}`;
  const special = template && parseTemplateArguments(cursor);
  if (cursor.accept(':') && (tag !== 'enum' || !parseSpecifiers(cursor).type))
    throw lacking({ line }, 'inheritance');
  if (!/^[{;]$/.test(cursor.next.text)) return void (cursor.at = start);
  cursor.declare(name, template ? 'generic' : 'type', Number(template !== undefined));
  if (!cursor.accept('{')) return named(name, line);
  if (tag === 'enum') enumeration(cursor, name, made);
  else
    cursor.scoped(() => {
      const [own, members] = [{ name, bodies: [] as (() => void)[] }, [] as Declaration[]];
      while (!cursor.accept('}')) {
        if (/^(public|private|protected)$/.test(cursor.next.text)) cursor.at += 2;
        else if (!cursor.accept(';'))
          members.push(...parseDeclarations(cursor, { isOuter: true, own }));
      }
      const end = cursor.at;
      for (const parseBody of own.bodies) parseBody();
      cursor.at = end;
      made.push({ kind: 'struct', name, line, template, special, members, align });
    });
  return named(name, line);
}

function operatorName(cursor: Cursor): string {
  const { text, tokens } = operatorAhead(cursor);
  cursor.at += tokens;
  return `operator${text}${text === '(' || text === '[' ? cursor.take().text : ''}`;
}

function parseFunction(
  cursor: Cursor,
  head: Pick<FunctionDeclaration, 'name' | 'line' | 'words' | 'result'>,
  { own, template }: Context,
): FunctionDeclaration {
  const isDevice = DEVICE.some((word) => head.words.has(word));
  if (head.result)
    cursor.declare(head.name, template ? 'template' : 'value', Number(template !== undefined));
  const declared: FunctionDeclaration = {
    kind: 'function',
    ...head,
    template,
    special: parseTemplateArguments(cursor),
    params: [],
  };
  if (cursor.peek(0).text !== '(') throw cursor.unexpected('“(”');
  const start = cursor.at;
  const isVoid = (): boolean =>
    cursor.next.text === 'void' && cursor.peek(1).text === ')' && cursor.accept('void');
  if (isDevice)
    declared.params = cursor.scoped(
      () => (cursor.take(), isVoid(), cursor.list(')', () => parameter(cursor))),
    );
  else cursor.skip();
  // "const" here makes a method one that changes nothing.
  declared.words = new Set(
    [...head.words]
      .filter((word) => word !== 'const')
      .concat(cursor.accept('const') ? 'const' : []),
  );
  if (isDevice && cursor.next.text === '->')
    throw lacking(head, 'a return type after the parameters');
  if (isDevice && !/^[{;:=]$/.test(cursor.next.text))
    throw cursor.unexpected('“{”', cursor.peek(-1));
  const rest = cursor.at;
  // In ": a{x} {", the first braces belong to a member.
  while (
    cursor.next.kind !== 'end' &&
    cursor.next.text !== ';' &&
    (cursor.next.text !== '{' ||
      (cursor.at > rest && cursor.peek(-1).kind === 'word' && cursor.tokens[rest].text === ':'))
  )
    cursor.skip();
  if (cursor.accept(';')) return declared;
  cursor.skip();
  const end = cursor.at;

  function parseBody(): void {
    cursor.at = rest;
    declared.body = cursor.attempt(() =>
      cursor.scoped(() => {
        for (const { name, type } of template ?? []) cursor.declare(name, type ? 'value' : 'type');
        for (const { name } of declared.params) cursor.declare(name, 'value');
        declared.initialisers = new Map();
        while (cursor.accept(':') || cursor.accept(','))
          declared.initialisers.set(cursor.word(), parseList(cursor));
        return parseBlock(cursor);
      }),
    );
    cursor.at = end;
  }
  if (!isDevice) scanHost(cursor, start, end);
  else if (own) own.bodies.push(parseBody);
  else parseBody();
  return declared;
}

function using(cursor: Cursor): Declaration[] {
  const [{ line }, name] = [cursor.next, cursor.take().text];
  if (cursor.peek(-2).text === 'using' && cursor.accept('=')) {
    const argument = parseTemplateArgument(cursor);
    if (!('type' in argument)) throw lacking({ line }, 'this kind of alias');
    cursor.declare(name, 'type');
    cursor.expect(';');
    return [{ kind: 'alias', name, line, type: argument.type }];
  }
  while (cursor.next.kind !== 'end' && !cursor.accept(';')) cursor.take();
  return [];
}

/** All that one declaration declares, with its “;”. */
export function parseDeclarations(cursor: Cursor, context: Context = {}): Declaration[] {
  const { isOuter, own, template } = context;
  if (cursor.accept('using') || cursor.accept('namespace')) return using(cursor);
  if (isOuter && !template && cursor.accept('template')) {
    // An explicit instantiation declares nothing new.
    if (!cursor.accept('<')) return using(cursor);
    return cursor.scoped(() =>
      parseDeclarations(cursor, {
        ...context,
        template: cursor.list('>', () => templateParameter(cursor)),
      }),
    );
  }
  const made: Declaration[] = [];
  const { words, type: base } = parseSpecifiers(
    cursor,
    () => tagged(cursor, context, made),
    own?.name,
  );
  const { line } = cursor.next;
  if (!base && own && cursor.accept('operator')) {
    const { type } = parseSpecifiers(cursor);
    if (type)
      return [
        parseFunction(
          cursor,
          { name: 'operator', line, words, result: parsePointers(cursor, type) },
          context,
        ),
      ];
  }
  if (!base && own?.name === cursor.next.text)
    return [parseFunction(cursor, { name: cursor.word(), line, words }, context)];
  if (!base)
    throw cursor.next.text === '~'
      ? lacking({ line }, 'destructors')
      : cursor.unexpected('a declaration');
  if (cursor.accept(';')) return made;
  do {
    const { name, line, type } = parseDeclarator(cursor, base);
    if (isOuter && !name && cursor.accept('operator'))
      return [
        parseFunction(cursor, { name: operatorName(cursor), line, words, result: type }, context),
      ];
    if (!name) throw cursor.unexpected('a name');
    if (/^(global|device|shared)_*$/.test(name.replace(/^_+/, '')) && cursor.next.kind === 'word')
      throw cursor.unexpected('two underscores on each side, as in “__global__”');
    const { text } = cursor.next;
    if (text === '::' || text === ':')
      throw lacking(
        { line },
        text === ':' ? 'bit-fields or a “for” over a range' : 'a member defined outside its struct',
      );
    const opensFunction = (): boolean => {
      cursor.at++;
      const isFunction =
        cursor.next.text === ')' ||
        startsType(cursor) ||
        (cursor.next.kind === 'word' && cursor.sortOf(cursor.next.text) !== 'value');
      cursor.at--;
      return isFunction;
    };
    if (isOuter && (text === '<' || (text === '(' && opensFunction())))
      return [...made, parseFunction(cursor, { name, line, words, result: type }, context)];
    if (template) throw lacking({ line }, 'templates of variables');
    cursor.declare(name, words.has('typedef') ? 'type' : 'value');
    const value = cursor.accept('=')
      ? parseExpression(cursor, 'list')
      : /^[({]$/.test(text)
        ? parseList(cursor)
        : undefined;
    made.push(
      words.has('typedef')
        ? { kind: 'alias', name, line, type }
        : { kind: 'variable', name, line, type, value, words },
    );
  } while (cursor.accept(','));
  cursor.expect(';');
  return made;
}

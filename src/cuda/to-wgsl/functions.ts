// A device function becomes a WGSL function for each set of regions that its pointers are given.
import type { Expr, Fn } from '../check/tree.ts';
import { BUILT_IN_VALUES } from '../check/tree.ts';
import { Body } from './body.ts';
import { NOTHING, valuesOf } from './expressions.ts';
import type { Module, Summary } from './module.ts';
import { isShaped } from './places.ts';
import { declare, ends, sequence, shownAs } from './statements.ts';
import { called, type Value } from './wgsl.ts';

export const builtinsOf = ({ builtins }: Summary): string[] =>
  BUILT_IN_VALUES.filter((name) => builtins.has(name));

function summaryOf(module: Module, fn: Fn, key: string, args: readonly Value[]): Summary {
  const known = module.summaries.get(key);
  if (known) return known;
  const body = new Body(module, key, module.names.outer(fn.name));
  const params: string[] = [];
  const code = body.block(() => {
    fn.params.forEach((param, i) => {
      const { regions } = args[i];
      // WGSL's parameters cannot change.
      const isCopied = param.isChanged || !isShaped(module.facts, param);
      const text = isCopied ? body.name(`${param.name}_in`) : body.name(param.name, shownAs(param));
      params.push(`${text}: ${body.typeOf(param.type, { regions })}`);
      if (isCopied) declare(body, param, { text, regions });
      else body.variables.set(param, { text, regions, isStable: true });
    });
    sequence(body, fn.body);
  });
  const result = fn.result.kind === 'void' ? undefined : module.typeOf(fn.result, `${key} result`);
  if (result && !ends(code)) {
    const words = `reaches the end of “${fn.name}” with no value to return.`;
    if (module.target === 'stepper')
      code.push({ kind: 'do', line: 0, text: `trap(${module.texts.push(() => words) - 1})` });
    code.push({ kind: 'return', line: 0, value: `${result}()` });
  }
  const { summary } = body;
  params.push(...builtinsOf(summary).map((name) => `${name}: vec3u`));
  module.functions.push({
    head: `fn ${summary.name}(${params.join(', ')})`,
    line: fn.line,
    result,
    body: code,
  });
  module.summaries.set(key, summary);
  return summary;
}

export function callValue(
  body: Body,
  { callee, args, type }: Expr & { kind: 'call' },
  isUsed: boolean,
): Value {
  const { module } = body;
  const values = valuesOf(body, args);
  const key = `${module.facts.idOf(callee)}(${values.map(({ regions }) => regions?.map(({ id }) => id).join('|')).join()})`;
  const summary = summaryOf(module, callee, key, values);
  const { name, hasEffects, syncs } = summary;
  for (const builtin of summary.builtins) body.summary.builtins.add(builtin);
  body.summary.hasEffects ||= hasEffects;
  // Threads that are masked off will make this call too, and must not work out its arguments.
  const given = syncs ? values.map((value, i) => body.keep(value, args[i].type)) : values;
  const regions = type.kind === 'pointer' ? module.facts.targetsOf(`${key} result`) : undefined;
  const call = {
    ...called(name, ...given, ...builtinsOf(summary).map((text) => ({ text }))),
    regions,
  };
  if (!isUsed || type.kind === 'void') return (body.do(call.text, syncs), NOTHING);
  return hasEffects || regions ? body.temporary('let', body.typeOf(type, call), call, syncs) : call;
}

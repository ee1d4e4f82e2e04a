// A device function becomes a WGSL function for each set of regions that its pointers are given.
import { BUILT_IN_VALUES, type Expr, type Fn } from '../check/tree.ts';
import { Body } from './body.ts';
import { valuesOf } from './expressions.ts';
import { lacks, type Module, type Summary } from './module.ts';
import { isShaped } from './places.ts';
import { helperValue } from './primitives.ts';
import { define, ends, refuseDouble, sequence } from './statements.ts';
import { called, named, NOTHING, type Value } from './wgsl.ts';

export const builtinsOf = ({ builtins }: Summary): string[] =>
  BUILT_IN_VALUES.filter((name) => builtins.has(name));

function translated(module: Module, fn: Fn, key: string, args: readonly Value[]): Summary {
  if (module.callers.has(fn)) throw lacks(`recursion, and “${fn.name}” calls itself`);
  module.callers.add(fn);
  const body = new Body(module, key, module.names.outer(fn.name));
  const params: string[] = [];
  const code = body.block(() => {
    for (const [i, param] of fn.params.entries()) {
      refuseDouble(param);
      // WGSL's parameters cannot change.
      const isCopied = param.isChanged || !isShaped(module.facts, param);
      const name = body.name(isCopied ? `${param.name}_in` : param.name);
      const value = { ...named(name), regions: args[i].regions };
      params.push(`${name}: ${body.typeOf(param.type, value)}`);
      if (isCopied) define(body, param, value);
      else body.variables.set(param, value);
    }
    sequence(body, fn.body);
  });
  module.callers.delete(fn);
  const { summary } = body;
  const result = fn.result.kind === 'void' ? undefined : module.typeOf(fn.result, `${key} result`);
  if (result && !ends(code)) code.push({ kind: 'return', value: `${result}()` });
  params.push(...builtinsOf(summary).map((name) => `${name}: vec3u`));
  module.functions.push({ head: `fn ${summary.name}(${params.join(', ')})`, result, body: code });
  module.summaries.set(key, summary);
  return summary;
}

export function callValue(body: Body, expr: Expr & { kind: 'call' }, isUsed: boolean): Value {
  const { module, summary: caller } = body;
  const { callee, args, type } = expr;
  const values = valuesOf(body, args);
  const helped = helperValue(body, callee, values);
  if (helped) return helped;
  const targets = values.map(({ regions }) => regions?.map(({ id }) => id).join('|'));
  const key = `${module.facts.idOf(callee)}(${targets.join()})`;
  const summary = module.summaries.get(key) ?? translated(module, callee, key, values);
  const { name, hasEffects, syncs } = summary;
  caller.hasEffects ||= hasEffects;
  caller.meetings += Math.sign(summary.meetings);
  // Threads that are masked off will make this call too, and must not work out its arguments.
  const given = syncs ? values.map((value, i) => body.keep(value, args[i].type)) : values;
  const builtins = builtinsOf(summary).map((each) => body.builtin(each));
  const regions = type.kind === 'pointer' ? module.facts.targetsOf(`${key} result`) : undefined;
  const call = { ...called(name, ...given, ...builtins), regions };
  if (isUsed) return hasEffects || regions ? body.temporary('let', type, call, syncs) : call;
  body.do(call.text, syncs);
  return NOTHING;
}

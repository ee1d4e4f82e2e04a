// The IR as text, for docs and for finding bugs. Nothing reads it back.
import type { Block, Fn, Instruction, Operand, Terminator } from './ir.ts';
import { readsOf, writesOf } from './operands.ts';

class Printer {
  readonly #names = new Map<Operand, string>();
  readonly #labels: Map<Block, string>;

  constructor({ blocks }: Fn) {
    this.#labels = new Map(blocks.map((block, i) => [block, `b${i}`]));
  }

  operand(operand: Operand): string {
    switch (operand.kind) {
      case 'register':
        if (!this.#names.has(operand))
          this.#names.set(operand, `%${operand.name ?? ''}${this.#names.size}`);
        return this.#names.get(operand) as string;
      case 'constant':
        return String(operand.value);
      case 'coordinate':
        return `${operand.name}.${'xyz'[operand.axis]}`;
      case 'argument':
        return `arg${operand.index}`;
      case 'address':
        return `&${operand.variable.name}`;
      case 'size':
        return `sizeof ${operand.variable.name}`;
      default:
        return operand.kind;
    }
  }

  /** What the instruction holds besides its operands. */
  #details(instruction: Instruction | Terminator): (string | false | undefined)[] {
    if ('address' in instruction) {
      const { bytes, isVolatile, isFree, quietIn, role } = instruction;
      return [
        `${bytes} bytes`,
        isVolatile && 'volatile',
        isFree && 'free',
        quietIn && 'quiet',
        role,
      ];
    }
    switch (instruction.op) {
      case 'binary':
        return [instruction.isChecked && 'checked'];
      case 'element':
        return [`stride ${instruction.stride}`];
      case 'jump':
        return [this.#labels.get(instruction.target)];
      case 'branch':
        return [this.#labels.get(instruction.yes), this.#labels.get(instruction.no)];
      case 'step':
        return [`line ${instruction.span.line}`];
      case 'call':
        return [instruction.callee.name];
      case 'declare':
        return [instruction.variable.name];
      case 'requireSet':
        return [instruction.use];
      default:
        return [
          'name' in instruction && instruction.name,
          'reach' in instruction && instruction.reach,
        ];
    }
  }

  line(instruction: Instruction | Terminator, results: readonly Operand[]): string {
    const { op } = instruction;
    const isPlain = op === 'unary' || op === 'binary' || op === 'compare';
    const name =
      'operator' in instruction ? `${isPlain ? '' : `${op}.`}${instruction.operator}` : op;
    const reads = readsOf(instruction).map((each) => this.operand(each));
    const written = results.map((each) => `${this.operand(each)}: ${each.type}`).join(', ');
    const rest = [...reads, ...this.#details(instruction).filter(Boolean)].join(', ');
    return `  ${written && `${written} = `}${name} ${rest}`.trimEnd();
  }

  block(block: Block): string[] {
    return [
      `${this.#labels.get(block)}:`,
      ...block.instructions.map((each) => this.line(each, writesOf(each))),
      this.line(block.end, []),
    ];
  }
}

export function print(fn: Fn): string {
  const printer = new Printer(fn);
  const params = fn.params.map((each) => `${printer.operand(each)}: ${each.type}`);
  const lines = fn.blocks.flatMap((block) => printer.block(block));
  return [`${fn.name}(${params.join(', ')})`, ...lines].join('\n');
}

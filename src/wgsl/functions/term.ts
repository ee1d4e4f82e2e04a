// A scalar in a formula. `a.mul(b).add(1)` writes the instructions for a·b + 1, and stands for their result.
import type { Builder } from '../../simulator/ir/builder.ts';
import type { BinaryOperator, Comparison, Operand, UnaryOperator } from '../../simulator/ir/ir.ts';
import { constant } from '../../simulator/ir/operands.ts';
import type { Scalar } from '../../simulator/ir/scalars.ts';
import type { MathsName } from '../../simulator/maths/index.ts';

/** A number takes the type of the term that it meets. */
type Other = Term | number;

export class Term {
  readonly builder: Builder;
  readonly operand: Operand;

  constructor(builder: Builder, operand: Operand) {
    this.builder = builder;
    this.operand = operand;
  }

  get type(): Scalar {
    return this.operand.type;
  }

  #with(operand: Operand): Term {
    return new Term(this.builder, operand);
  }

  /** A number becomes a constant of this term's type. */
  like(other: Other): Term {
    return typeof other === 'number' ? this.#with(constant(this.type, other)) : other;
  }

  unary(operator: UnaryOperator): Term {
    return this.#with(this.builder.unary(operator, this.operand));
  }

  binary(operator: BinaryOperator, other: Other): Term {
    return this.#with(this.builder.binary(operator, this.operand, this.like(other).operand));
  }

  is(comparison: Comparison, other: Other): Term {
    return this.#with(this.builder.compare(comparison, this.operand, this.like(other).operand));
  }

  maths(name: MathsName, ...others: Term[]): Term {
    const args = [this, ...others].map(({ operand }) => operand);
    return this.#with(this.builder.maths(name, args));
  }

  to(type: Scalar): Term {
    return this.#with(this.builder.convert(this.operand, type));
  }

  bitcast(type: Scalar): Term {
    return this.#with(this.builder.bitcast(this.operand, type));
  }

  /** This, or the other where the test holds. */
  unless(test: Term, other: Other): Term {
    return this.#with(this.builder.select(test.operand, this.like(other).operand, this.operand));
  }

  add(other: Other): Term {
    return this.binary('add', other);
  }

  sub(other: Other): Term {
    return this.binary('sub', other);
  }

  mul(other: Other): Term {
    return this.binary('mul', other);
  }

  div(other: Other): Term {
    return this.binary('div', other);
  }

  and(other: Other): Term {
    return this.binary('and', other);
  }

  or(other: Other): Term {
    return this.binary('or', other);
  }

  shl(count: Other): Term {
    return this.binary('shl', count);
  }

  shr(count: Other): Term {
    return this.binary('shr', count);
  }

  /** `number − this`. */
  from(number: number): Term {
    return this.like(number).sub(this);
  }

  clamp(low: Other, high: Other): Term {
    return this.binary('max', low).binary('min', high);
  }
}

import type { ByteText } from '../evidence/byte-text';
import type { Field, Fields } from './entry';

/** Turns the bytes of a value, as the format writes them, into the value. */
export type ValueReader = (written: ByteText) => string;

/** What the records of one listing share: their text, and one number for each attribute name. */
export class SpanTable {
  readonly keys: string[] = [];
  private readonly numbers = new Map<string, number>();

  constructor(
    readonly text: ByteText,
    readonly readValue: ValueReader,
  ) {}

  numberOf(key: string): number | undefined {
    return this.numbers.get(key);
  }

  register(key: string): number {
    let number = this.numbers.get(key);
    if (number === undefined) {
      number = this.keys.push(key) - 1;
      this.numbers.set(key, number);
    }
    return number;
  }
}

/**
 * A record as byte ranges, read on demand. An object for each value of a large `qstat -f` costs
 * five times the memory and time.
 */
export class SpanFields implements Fields {
  /** Three numbers for each attribute: its name's number, then its value's start and end. */
  private readonly spans: number[] = [];

  constructor(private readonly table: SpanTable) {}

  add(key: string, start: number, end: number): void {
    this.spans.push(this.table.register(key), start, end);
  }

  get(key: string): Field | undefined {
    const number = this.table.numberOf(key);
    if (number === undefined) return undefined;
    for (let index = 0; index < this.spans.length; index += 3) {
      if (this.spans[index] !== number) continue;
      const offset = this.spans[index + 1] ?? 0;
      const written = this.table.text.slice(offset, this.spans[index + 2]);
      return { value: this.table.readValue(written), offset };
    }
    return undefined;
  }

  keys(): string[] {
    const numbers = this.spans.filter((_, index) => index % 3 === 0);
    return [...new Set(numbers)].map((number) => this.table.keys[number] ?? '');
  }
}

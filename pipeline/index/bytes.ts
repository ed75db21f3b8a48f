/** Bytes and sorted numbers. Whole numbers are written as LEB128: seven bits to a byte, so that small ones take little room. */

type ByteWriter = { number(value: number): void; bytes(): Uint8Array };
export type ByteReader = { number(): number; take(length: number): Uint8Array };

const LONGEST_NUMBER = 5;

/** A copy with room for twice `length` numbers. */
export function grown<Numbers extends Uint32Array | Uint16Array | Uint8Array>(
  numbers: Numbers,
  length: number,
): Numbers {
  const larger = new (numbers.constructor as new (length: number) => Numbers)(length * 2);
  larger.set(numbers);
  return larger;
}

export function createByteWriter(): ByteWriter {
  let buffer = new Uint8Array(1024);
  let end = 0;
  return {
    number(value) {
      if (end + LONGEST_NUMBER > buffer.length) buffer = grown(buffer, buffer.length);
      let rest = value;
      for (; rest >= 128; rest >>>= 7) buffer[end++] = rest | 128;
      buffer[end++] = rest;
    },
    bytes: () => buffer.subarray(0, end),
  };
}

export function createByteReader(bytes: Uint8Array): ByteReader {
  let at = 0;
  return {
    number() {
      let value = 0;
      for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
        byte = bytes[at++] ?? 0;
        value |= (byte & 127) << shift;
      }
      return value;
    },
    take(length) {
      at += length;
      return bytes.subarray(at - length, at);
    },
  };
}

export const parseJson = <Value>(bytes: Uint8Array): Value => JSON.parse(new TextDecoder().decode(bytes));

/** Ascending numbers, as their count and the gaps between them. */
export function writeAscending(writer: ByteWriter, numbers: ArrayLike<number>): void {
  writer.number(numbers.length);
  for (let at = 0; at < numbers.length; at++) writer.number((numbers[at] ?? 0) - (numbers[at - 1] ?? 0));
}

export function readAscending(reader: ByteReader): Uint32Array {
  return startsOf(Array.from({ length: reader.number() }, reader.number)).subarray(1);
}

/** How many of the ascending values are at most `value`. */
export function countUpTo<Value extends number | string>(values: ArrayLike<Value>, value: Value): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] as Value) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where each of these lengths starts when they are laid end to end, and last of all where they end. */
export function startsOf(lengths: ArrayLike<number>): Uint32Array {
  const starts = new Uint32Array(lengths.length + 1);
  for (let at = 0; at < lengths.length; at++) starts[at + 1] = (starts[at] ?? 0) + (lengths[at] ?? 0);
  return starts;
}

export function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

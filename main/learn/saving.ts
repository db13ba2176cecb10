import { z } from 'zod';
import { UserError } from '../common/errors.ts';

const KINDS = { Uint8Array, Uint32Array, Float32Array };
const reference = z.object({
  kind: z.enum(Object.keys(KINDS) as (keyof typeof KINDS)[]),
  from: z.int(),
  to: z.int(),
});
const HEADER_START = 4;

/** Saved as a `Float32Array`, but written straight to its place: weights are too large for a copy on the way. */
export class FloatsToCome {
  readonly length: number;
  readonly fill: (floats: Float32Array) => void;

  constructor(length: number, fill: FloatsToCome['fill']) {
    [this.length, this.fill] = [length, fill];
  }
}

/** Floats can be written only at multiples of their size. */
const aligned = (length: number): number => 4 * Math.ceil(length / 4);

/** Plain data with typed arrays in it, as bytes: the length of a JSON header, the header, then the arrays. */
export function toBytes(state: unknown): Uint8Array {
  const parts: [from: number, part: ArrayBufferView | FloatsToCome][] = [];
  let length = 0;
  const json = JSON.stringify(state, (_, value: unknown) => {
    const isToCome = value instanceof FloatsToCome;
    if (!isToCome && !ArrayBuffer.isView(value)) return value;
    const from = aligned(length);
    parts.push([from, value]);
    length = from + (isToCome ? 4 * value.length : value.byteLength);
    return { kind: (isToCome ? Float32Array : value.constructor).name, from, to: length };
  });
  const header = Buffer.alloc(aligned(Buffer.byteLength(json)), ' ');
  header.write(json);
  const body = HEADER_START + header.length;
  // Not a Buffer: JSON would spell out its bytes in further state, and a pooled one cannot be handed to a thread.
  const bytes = new Uint8Array(body + length);
  new DataView(bytes.buffer).setUint32(0, header.length, true);
  bytes.set(header, HEADER_START);
  for (const [from, part] of parts) {
    if (part instanceof FloatsToCome) part.fill(new Float32Array(bytes.buffer, body + from, part.length));
    else bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), body + from);
  }
  return bytes;
}

const damaged = (cause: unknown): UserError =>
  new UserError('The stored model is damaged. Run the ablation again to replace it.', { cause });

/** A reviver would do, but JSON.parse calls one for each of a million names. */
function withArrays(value: unknown, body: Uint8Array): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withArrays(item, body));
  if (!('kind' in value))
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withArrays(item, body)]));
  const { kind, from, to } = reference.parse(value);
  if (to > body.length) throw new RangeError('An array is cut short.');
  return new KINDS[kind](new Uint8Array(body.subarray(from, to)).buffer);
}

/** Reads what `toBytes` wrote. */
export function fromBytes(saved: Uint8Array): unknown {
  const bytes = Buffer.from(saved.buffer, saved.byteOffset, saved.byteLength);
  try {
    const headerEnd = HEADER_START + bytes.readUInt32LE();
    return withArrays(JSON.parse(bytes.toString('utf8', HEADER_START, headerEnd)), bytes.subarray(headerEnd));
  } catch (cause) {
    throw damaged(cause);
  }
}

/** Saved state may come from a stranger's study, so its shape is checked. */
export function checked<State>(schema: z.ZodType<State>, state: unknown): State {
  const { data, error } = schema.safeParse(state);
  if (error) throw damaged(error);
  return data;
}

export const uint8s = z.custom<Uint8Array>((value) => value instanceof Uint8Array);
export const uint32s = z.custom<Uint32Array>((value) => value instanceof Uint32Array);
export const float32s = z.custom<Float32Array>((value) => value instanceof Float32Array);
export const sparseRows = z.object({ starts: uint32s, features: uint32s, values: float32s });

/** Up to this length, copying in a loop is quicker than a call into Node. */
const SHORT = 32;
const [ZERO, POINT, MINUS] = Buffer.from('0.-');

/** A piece of a file as it is put together. Joining millions of small strings would take several times as long. */
export class Bytes {
  length = 0;
  #buffer = Buffer.alloc(0);
  #view = new DataView(this.#buffer.buffer);

  /** The buffer, with room for this many more bytes. */
  #room(more: number): Buffer {
    if (this.length + more > this.#buffer.length) {
      const larger = Buffer.alloc(2 * (this.length + more));
      this.#buffer.copy(larger, 0, 0, this.length);
      [this.#buffer, this.#view] = [larger, new DataView(larger.buffer)];
    }
    return this.#buffer;
  }

  byte(byte: number): void {
    this.#room(1)[this.length++] = byte;
  }

  copy(bytes: Uint8Array): void {
    this.#room(bytes.length).set(bytes, this.length);
    this.length += bytes.length;
  }

  /** As UTF-8. */
  text(text: string): void {
    const buffer = this.#room(3 * text.length);
    const start = this.length;
    let at = 0;
    if (text.length <= SHORT)
      for (let code; at < text.length && (code = text.charCodeAt(at)) < 128; at++) buffer[start + at] = code;
    this.length += at === text.length ? at : buffer.write(text, start);
  }

  /** As JavaScript prints it. Most numbers are whole or have few decimals, and need no search for their digits. */
  numeral(number: number): void {
    if (number >>> 0 === number) return this.#digits(number, 1);
    const size = Math.abs(number);
    const millionths = Math.round(size * 1e6);
    if (!(millionths < 2 ** 31 && millionths / 1e6 === size)) return this.text(`${number}`);
    if (number < 0) this.byte(MINUS);
    this.#digits((millionths / 1e6) | 0, 1);
    let [fraction, places] = [(millionths % 1e6) | 0, 6];
    if (fraction === 0) return;
    for (; fraction % 10 === 0; places--) fraction /= 10;
    this.byte(POINT);
    this.#digits(fraction, places);
  }

  /** With zeros in front, if it has fewer digits than `places`. */
  #digits(whole: number, places: number): void {
    let count = 1;
    for (let next = 10; next <= whole || count < places; next *= 10) count++;
    const buffer = this.#room(count);
    for (let at = count - 1, left = whole >>> 0; at >= 0; at--, left = (left / 10) >>> 0)
      buffer[this.length + at] = ZERO + (left % 10);
    this.length += count;
  }

  /** UTF-8 after its length in four bytes. This and the next two are little-endian. */
  countedText(text: string): void {
    this.#room(4);
    const start = (this.length += 4);
    this.text(text);
    this.#view.setInt32(start - 4, this.length - start, true);
  }

  int64(integer: number): void {
    this.#room(8);
    if (integer === (integer | 0)) {
      this.#view.setInt32(this.length, integer, true);
      this.#view.setInt32(this.length + 4, integer >> 31, true);
    } else this.#view.setBigInt64(this.length, BigInt(integer), true);
    this.length += 8;
  }

  float64(number: number): void {
    this.#room(8);
    this.#view.setFloat64(this.length, number, true);
    this.length += 8;
  }

  /** All that was added since the last call. What is added next overwrites it. */
  take(): Buffer {
    const taken = this.#buffer.subarray(0, this.length);
    this.length = 0;
    return taken;
  }
}

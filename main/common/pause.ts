const neverWritten = new Int32Array(new SharedArrayBuffer(4));

/** Sleeps without returning to the event loop. */
export const pause = (milliseconds: number): unknown => Atomics.wait(neverWritten, 0, 0, milliseconds);

const [STEPS_A_UNIT, REACH] = [32, 32];
const AT_STEPS = Float64Array.from({ length: 2 * REACH * STEPS_A_UNIT + 1 }, (_, step) =>
  Math.exp(step / STEPS_A_UNIT - REACH),
);

/** `Math.exp` to within rounding, from a table and Taylor's series. The engine's own is a call that took a third of a fit. */
export function exp(power: number): number {
  if (!(Math.abs(power) < REACH)) return Math.exp(power);
  const step = ((power + REACH) * STEPS_A_UNIT + 0.5) | 0;
  const rest = power - (step / STEPS_A_UNIT - REACH);
  const square = rest * rest;
  const higher = 1 / 2 + rest * (1 / 6) + square * (1 / 24 + rest * (1 / 120) + square * (1 / 720));
  return AT_STEPS[step] * (1 + rest + square * higher);
}

import { expect, test } from 'vitest';
import { formatShare } from '../../resources/format.ts';

test('a small share does not read as none', () => {
  expect([formatShare(43 / 119_475, 1), formatShare(0.002), formatShare(0.006), formatShare(0, 1)]).toEqual([
    '<0.1%',
    '<1%',
    '1%',
    '0.0%',
  ]);
});

test('nor a large one as all', () => {
  expect([20_828 / 20_838, 0.994, 1, 1.002].map((share) => formatShare(share))).toEqual([
    '>99%',
    '99%',
    '100%',
    '100%',
  ]);
  expect(formatShare(0.9996, 1)).toBe('>99.9%');
});

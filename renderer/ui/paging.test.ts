import { expect, test } from 'vitest';
import { pageAround, scrollScale } from './paging';

test.each([
  [0, 40],
  [49, 99],
  [5_000_049, 5_000_120],
])('a page holds rows %i to %i', (first, end) => {
  const { offset, limit } = pageAround(first, end);
  expect(offset).toBeLessThanOrEqual(first);
  expect(offset + limit).toBeGreaterThan(end);
});

test('the end of the track is the end of content that is too tall for a browser', () => {
  const { trackHeight, scale } = scrollScale(200_000_000, 600);
  expect(trackHeight).toBeLessThan(17_000_000);
  expect((trackHeight - 600) * scale + 600).toBeCloseTo(200_000_000);
});

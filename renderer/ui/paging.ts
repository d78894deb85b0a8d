export interface PageRequest {
  offset: number;
  limit: number;
}

/** Pages start on a multiple of this, so that most scrolling asks for nothing new. */
const STEP = 50;
const LARGEST_PAGE = 1000;
/** Firefox lays out nothing taller than about 17 million pixels. */
const TALLEST_TRACK = 16_000_000;

export const FIRST_PAGE: PageRequest = { offset: 0, limit: 2 * STEP };

/** The page that holds rows `first` to `end`, with a margin on each side. */
export function pageAround(first: number, end: number): PageRequest {
  const offset = Math.max(0, Math.floor(first / STEP) - 1) * STEP;
  return { offset, limit: Math.min(LARGEST_PAGE, (Math.floor(end / STEP) + 2) * STEP - offset) };
}

/** For content taller than a browser allows, a pixel of the track stands for `scale` pixels. */
export function scrollScale(
  contentHeight: number,
  viewHeight: number,
): { trackHeight: number; scale: number } {
  if (contentHeight <= TALLEST_TRACK) return { trackHeight: contentHeight, scale: 1 };
  const scale = (contentHeight - viewHeight) / (TALLEST_TRACK - viewHeight);
  return { trackHeight: TALLEST_TRACK, scale };
}

const SIZE = /^(-?\d+(?:\.\d+)?) ?([kmgtp]?)([bw]?)$/i;
const PREFIXES = ['', 'k', 'm', 'g', 't', 'p'];

/** PBS's word. Torque's is 4 bytes, but nothing that it prints is in words. */
const WORD = 8;

/** Bytes. Prefixes are powers of 1024, in any case. */
export function parseSize(text: string): number | undefined {
  const [, digits, prefix = '', unit = ''] = SIZE.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const scale = 1024 ** PREFIXES.indexOf(prefix.toLowerCase());
  return Number(digits) * scale * (unit.toLowerCase() === 'w' ? WORD : 1);
}

export function formatSize(bytes: number): string {
  let power = 0;
  while (power < PREFIXES.length - 1 && Math.abs(bytes) >= 1024 ** (power + 1)) power++;
  return `${Number((bytes / 1024 ** power).toFixed(1))}${PREFIXES[power]}b`;
}

/** A count or a size as a number. Anything else, such as a string resource, is undefined. */
export function parseAmount(text: string | undefined): number | undefined {
  if (text === undefined || text === '') return undefined;
  const count = Number(text);
  return Number.isFinite(count) ? count : parseSize(text);
}

/** Whether a resource's values are sizes, by its name or by how one of them is written. */
function isSize(resource: string, written = ''): boolean {
  return resource.endsWith('mem') || /\d[kmgtp]?[bw]$/i.test(written);
}

export function formatAmount(resource: string, amount: number, written?: string): string {
  return isSize(resource, written) ? formatSize(amount) : String(amount);
}

import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';

/** A path in the corpus of captures, threads and public samples, which lies beside the checkout. */
export function corpus(...parts: string[]): string {
  const place = path.resolve('../shared', ...parts);
  if (!existsSync(place)) throw new Error(`The corpus is missing: ${place}`);
  return place;
}

/** Every staged scenario, as `openpbs/healthy` or `torque/t25-healthy`. */
export function scenarios(): string[] {
  return ['openpbs', 'torque']
    .flatMap((family) => readdirSync(corpus('captures', family)).map((name) => `${family}/${name}`))
    .filter((name) => existsSync(path.join(corpus('captures'), name, 'truth.json')));
}

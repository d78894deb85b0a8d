const JOB_ID = /^(\d+)(?:(\[[\d,:-]*\])|-(\d+)(?=\.|$))?(?:[.@/*][\w.@/*:-]*)?$/;

/** `12.head01`, `12[3].head01@head01` and Torque's `12-3` without the server: `12`, `12[3]`. */
export function bareJobId(text: string): string | undefined {
  const match = JOB_ID.exec(text);
  if (!match) return undefined;
  const [, number, index, oldIndex] = match;
  return `${number}${index ?? (oldIndex === undefined ? '' : `[${oldIndex}]`)}`;
}

/** `12[]` for the subjob `12[3]`. */
export function arrayOf(id: string): string | undefined {
  return /\[\d+\]$/.test(id) ? id.replace(/\[\d+\]$/, '[]') : undefined;
}

/** Orders ids by number, then by array index. */
export function compareJobIds(a: string, b: string): number {
  return parseInt(a, 10) - parseInt(b, 10) || a.length - b.length || (a < b ? -1 : Number(a > b));
}

import { sum } from '../../base/collections';
import { count, listOf } from '../../base/words';
import type { Observations } from './observation';

/** How one file of the evidence was read. */
interface ReadSource {
  path: string;
  format: string | null;
  size: number;
  unreadLines: number;
  problems: string[];
}

const MEGABYTE = 1024 ** 2;
const MOST_NAMED = 3;

export function isWhollyUnread({ format, size, unreadLines, problems }: ReadSource): boolean {
  return format === null && unreadLines === 0 && (size > 0 || problems.length > 0);
}

function pathsOf(sources: ReadSource[]): string {
  const paths = sources.map(({ path }) => path);
  return listOf(paths, MOST_NAMED);
}

/** What was not read or not understood. It stands beside every verdict. */
export function unreadSentences(
  sources: ReadSource[],
  { searched, explainedLines = {} }: Pick<Observations, 'searched' | 'explainedLines'> = {},
): string[] {
  const explained = new Map(Object.entries(explainedLines));
  const leftIn = ({ path, unreadLines }: ReadSource): number =>
    unreadLines - (explained.get(path) ?? 0);
  const strange = sources.filter((each) => leftIn(each) > 0);
  const isBesides = strange.some(({ path }) => explained.get(path));
  const lines = count(sum(strange.map(leftIn)), isBesides ? 'other line' : 'line');
  const unread = sources.filter(isWhollyUnread);
  const damaged = sources.filter((each) => each.problems.length > 0 && !isWhollyUnread(each));
  const [read, all] = [searched?.bytes, searched?.of].map((size = 0) =>
    Math.round(size / MEGABYTE),
  );
  return [
    strange.length > 0 &&
      `We did not understand ${lines} of ${pathsOf(strange)}, and only searched there for errors.`,
    unread.length > 0 && `We could not read ${pathsOf(unread)} at all.`,
    damaged.length > 0 && `We could read only a part of ${pathsOf(damaged)}.`,
    searched &&
      `Known failures were sought in all ${all} MB of logs. Other errors were sought in ${read} MB: the newest lines, and samples of the rest.`,
  ].filter((sentence) => typeof sentence === 'string');
}

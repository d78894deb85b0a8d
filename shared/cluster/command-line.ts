/** A command line, as far as it tells what its output means. */
export interface CommandLine {
  /** Without its folder, and without `sudo` or `timeout` before it. */
  program: string;
  /** The letters of its short options. */
  flags: string;
  operands: string[];
  words: string[];
  /** Its output went through another program. */
  piped: boolean;
}

const WRAPPER = /^(sudo|timeout|time|env|nice|command|-.*|\d+s?|\w+=.*)$/;

/** Options whose value is not an operand. */
const TAKES_VALUE: Record<string, RegExp> = { qstat: /[FDW]$/, pbsnodes: /[FDs]$/ };

export function readCommandLine(command: string): CommandLine {
  const [first = '', ...rest] = command.split('|');
  const all = first.replace(/\s\d?>.*/, '').match(/'[^']*'|"[^"]*"|\S+/g) ?? [];
  const start = all.findIndex((word) => !WRAPPER.test(word));
  const [path = '', ...words] = all
    .slice(Math.max(start, 0))
    .map((word) => word.replace(/['"]/g, ''));
  const program = path.replace(/^.*\//, '');

  let flags = '';
  const operands: string[] = [];
  words.forEach((word, index) => {
    const before = words[index - 1] ?? '';
    if (/^-[^-]/.test(word)) flags += word.slice(1).replace(/F(json|dsv)$/i, '');
    else if (!(before.startsWith('-') && TAKES_VALUE[program]?.test(before))) operands.push(word);
  });
  return { program, flags, operands, words, piped: rest.length > 0 };
}

const CHANGES =
  /^(qdel|qrun|qrerun|qalter|qhold|qrls|qsig|qmove|qstart|qstop|qenable|qdisable|qterm|pbs_(server|mom|sched|comm|rdel|rsub)|trqauthd|maui|moab|releasehold|sethold|runjob|canceljob|releaseres|setres|schedctl|kill|pkill|killall|reboot)$/;

/** Whether what was seen before this command may no longer hold after it. */
export function changesCluster(command: string): boolean {
  const { program, flags, words } = readCommandLine(command);
  if (words.includes('--version')) return false;
  if (program === 'qmgr') return /^(s|u|c|d|i)/.test(words[words.indexOf('-c') + 1] ?? '');
  if (program === 'pbsnodes') return /[orcCN]/.test(flags);
  if (program === 'pbs_mom') return !/^-s (list|show)\b/.test(words.join(' '));
  if (program === 'momctl') return /[cCs]/.test(flags);
  if (/^(systemctl|service|pbs)$/.test(program)) return /\b(re)?start\b|\bstop\b/.test(command);
  return CHANGES.test(program);
}

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/* What happens to text on its way from a terminal to us. Strings hold one character per byte. */

type Damage = (text: string) => string;

const PROMPT = /^\[(\w+)@([\w.-]+) ~\]# (.*)$/;
const STAMPED = /^\d\d\/\d\d[/ ]/;

const bytes = (text: string) => Buffer.from(text).toString('latin1');

function eachLine(change: (line: string, index: number) => string): Damage {
  return (text) => `${text.replace(/\n$/, '').split('\n').map(change).join('\n')}\n`;
}

function prompts(style: string): Damage {
  return eachLine((line) => line.replace(PROMPT, bytes(style)));
}

/** Changes each prompt together with its output. */
function eachCommand(change: (host: string, command: string, output: string) => string): Damage {
  return (text) =>
    text
      .split(/^(?=\[\w+@[\w.-]+ ~\]# )/m)
      .map((part) => {
        const end = part.indexOf('\n');
        const prompt = PROMPT.exec(part.slice(0, end));
        return prompt ? change(prompt[2]!, prompt[3]!, part.slice(end + 1)) : part;
      })
      .join('');
}

function onHosts(run: (host: string, command: string, output: string) => string): Damage {
  return eachCommand((host, command, output) =>
    output === '' || /^(?:q|pbs|trace|check|show|diag|mom)/.test(command)
      ? `[root@${host} ~]# ${command}\n${output}`
      : `[root@admin ~]# ${run(host, command, output)}`,
  );
}

const expandTabs = eachLine((line) => line.replace(/^\t+/, (tabs) => ' '.repeat(8 * tabs.length)));

function terminal(width: number): Damage {
  const row = new RegExp(`(?:[^\\x80-\\xbf][\\x80-\\xbf]*|[^]){1,${width}}`, 'g');
  return (text) => eachLine((line) => line.match(row)?.join('\n') ?? '')(expandTabs(text));
}

function mailer(width: number): Damage {
  return eachLine((line) => {
    const [first = '', ...words] = line.match(/ *[^ ]+/g) ?? [];
    const rows = [first];
    for (const word of words) {
      if (rows.at(-1)!.length + word.length > width) rows.push(word.trimStart());
      else rows[rows.length - 1] += word;
    }
    return rows.join('\n');
  });
}

const windows = eachLine((line) => `${line}\r`);

export const DAMAGES = {
  'CRLF and a byte-order mark': (text) => bytes('\ufeff') + windows(text),
  'colour codes': eachLine((line) =>
    line
      .replace(PROMPT, '\x1b[01;32m[$1@$2 \x1b[01;34m~]\x1b[00m# $3')
      .replace(/state|Job/g, '\x1b[01;31m\x1b[K$&\x1b[m\x1b[K'),
  ),
  'a script recording': (text) =>
    'Script started on 2026-12-25 17:00:00+00:00 [TERM="xterm"]\n' +
    windows(
      text.replace(
        new RegExp(PROMPT, 'gm'),
        '\x1b]0;$1@$2:~\x07\x1b[?2004h[$1@$2 ~]# sl\b\x1b[K\b\x1b[K$3\r\n\x1b[?2004l\r@@',
      ),
    ).replaceAll('@@\r\n', '') +
    'Script done on 2026-12-25 17:09:00+00:00 [COMMAND_EXIT_CODE="0"]\n',
  'mail quoting': eachLine((line) => `> ${line}`.trimEnd()),
  'mail quoted twice': eachLine((line) => `>> ${line}`),
  'Markdown fences': eachCommand(
    (host, command, output) =>
      `Next:\n\n\`\`\`console\n[root@${host} ~]# ${command}\n${output}\`\`\`\n`,
  ),
  'uniform indentation': eachLine((line) => line && `    ${line}`),
  'lost indentation': eachLine((line) => line.replace(/^[ \t]+/, '')),
  'tabs as spaces': expandTabs,
  'a terminal 80 wide': terminal(80),
  'a terminal 132 wide': terminal(132),
  'a mailer at 72': mailer(72),
  'a mailer at 76, then quoting': (text) => eachLine((line) => `> ${line}`)(mailer(76)(text)),
  'non-breaking spaces and curly quotes': (text) =>
    text
      .replace(/ (?= )/g, bytes('\u00a0'))
      .replace(/'([^'\n]*)'/g, bytes('\u2018$1\u2019'))
      .replace(/"([^"\n]*)"/g, bytes('\u201c$1\u201d')),
  'a list archive': (text) => text.replace(/(?<=\w)@(?=\w)/g, ' at '),
  'grep -Hn on logs': eachLine((line, index) =>
    STAMPED.test(line) ? `/var/spool/logs/20261225:${index + 1}:${line}` : line,
  ),
  'line numbers': eachLine((line, index) => `${String(index + 1).padStart(6)}\t${line}`),
  'pdsh prefixes': onHosts(
    (host, command, output) =>
      `pdsh -w ${host} "${command}"\n${eachLine((line) => `${host}: ${line}`)(output)}`,
  ),
  'clush -b headers': onHosts(
    (host, command, output) =>
      `clush -b -w ${host} ${command}\n${'-'.repeat(15)}\n${host}\n${'-'.repeat(15)}\n${output}`,
  ),
  'ssh commands': onHosts((host, command, output) => `ssh ${host} '${command}'\n${output}`),
  'Debian prompts': prompts('(base) $1@$2:/var/spool# $3'),
  'SUSE prompts': prompts('$2:~ # $3'),
  'zsh prompts': prompts('$1@$2 ~ % $3'),
  'csh prompts': prompts('$2# $3'),
  'two-line prompts': prompts('┌──($1㉿$2)-[~]\n└─# $3'),
} satisfies Record<string, Damage>;

/** A capture as one terminal session: each command after a prompt, and each file after a `cat`. */
export function asSession(capture: string): string {
  const read = (name: string) => {
    const text = name === '-' ? '' : readFileSync(path.join(capture, name), 'latin1');
    return text === '' || text.endsWith('\n') ? text : `${text}\n`;
  };
  const rows = read('commands.tsv').trim().split('\n').slice(1);
  const commands = rows.map((row) => {
    const [host, , , command, stdout = '-', stderr = '-'] = row.split('\t');
    return `[root@${host} ~]# ${command}\n${read(stdout)}${read(stderr)}`;
  });
  const files = readdirSync(capture, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(capture, path.join(entry.parentPath, entry.name)))
    .filter((name) => /^[^/]+\/(?:etc|var|usr)\//.test(name))
    .sort()
    .map((name) => `[root@${name.replace('/', ' ~]# cat /')}\n${read(name)}`);
  return [...commands, ...files].join('');
}

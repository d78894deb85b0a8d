import type { ByteText } from '../../evidence/byte-text';

/** In a paste, the tab that starts a fold has often become spaces. */
const FOLDED_ATTRIBUTE = /^ {0,5}[A-Za-z][\w.-]* = .*(?:\r?\n(?:\t| {6,8}(?![\w.-]+ = )).*)+/gm;
const FOLD = /\r?\n(?:\t| {6,8})/g;
/** `qstat -n` breaks a long list of hosts where the line is full. */
const FOLDED_HOSTS = /^( {3}\S{60,})(?:\r?\n {3}(?=\S*[/+*])\S+$)+/gm;

/** tracejob wraps between words, which parts a name from what says that it is one. */
const WRAPPED_TRACE = /^[\d/]{10} [\d:.]+ +[SLMA] .*(?:\r?\n {20,}\S.*)+/gm;

/** Joins the lines that qstat folded, as `qstat -fw` would have, so that no name is in two parts. */
export function unfold(text: ByteText): ByteText {
  return text
    .replace(FOLDED_ATTRIBUTE, (attribute) => attribute.replace(FOLD, ''))
    .replace(FOLDED_HOSTS, (hosts) => hosts.replace(/\r?\n {3}/g, ''))
    .replace(WRAPPED_TRACE, (record) => record.replace(/\r?\n +/g, ' '));
}

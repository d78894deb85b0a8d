// A cause may name the files and programs of both schedulers. A reader has only one of them.
import type { Dialect } from '../formats/dialect';
import type { Software } from './codes/codes';

/** Both have a `sched_config`, a `mom_priv/config` and `pbs_server -t create`. */
const ONLY_IN: Record<Dialect, string> = {
  pbs: 'pbs\\.conf|pbs_(?:comm|probe)|PBS_(?:SERVER|SCP)\\b|flatuid',
  torque:
    'server_priv/nodes|trqauthd|momctl|\\bserver_name|\\$pbsserver|\\$rcpcmd|submit_hosts|torque\\.cfg',
};

/** A sentence may also open by saying whom it is for. */
const SAID_OF: Record<Dialect, RegExp> = {
  pbs: /^(?:In PBS,|PBS (?:wants|takes|has) )/,
  torque: /^(?:In Torque,|Torque (?:wants|takes|has) )/,
};

/** Torque 4 put `trqauthd` in the place of `pbs_iff`. */
const FIRST_WITH_TRQAUTHD = 4;
const TORQUES_RELEASE = /\btorque[- ]v?(\d)\.\d+\.\d/gi;
const NAME = '`[^`]+`';
const ALTERNATIVES = new RegExp(`${NAME}(?:, ${NAME})* or ${NAME}`, 'g');
const BETWEEN_SENTENCES = /(?<=\.) (?=[A-Z`])/;

/** A text that names releases of both kinds, as after an upgrade, shows nothing. */
function unusedHelper({ version }: Software, text: string): string | undefined {
  const named = [...text.matchAll(TORQUES_RELEASE)].map(([, major]) => Number(major));
  const majors = version ? [parseInt(version, 10)] : named;
  if (majors.length === 0) return undefined;
  if (majors.every((major) => major < FIRST_WITH_TRQAUTHD)) return 'trqauthd';
  return majors.every((major) => major >= FIRST_WITH_TRQAUTHD) ? 'pbs_iff' : undefined;
}

function withoutAlternatives(sentence: string, isForeign: (words: string) => boolean): string {
  return sentence.replace(ALTERNATIVES, (list) => {
    const names = list.split(/(?<=`)(?:,| or) (?=`)/).filter((name) => !isForeign(name));
    const last = names.pop();
    if (last === undefined) return list;
    return names.length > 0 ? `${names.join(', ')} or ${last}` : last;
  });
}

/**
 * The causes without what this scheduler lacks. Such a name is taken out of a list of alternatives,
 * and elsewhere takes its sentence with it. What the reader's own `text` names is kept.
 */
export function ownAdvice(causes: string[], software: Software, text = ''): string[] {
  const { dialect } = software;
  if (!dialect || causes.length === 0) return causes;
  const helper = dialect === 'torque' && unusedHelper(software, text);
  const other = dialect === 'pbs' ? 'torque' : 'pbs';
  const others = ONLY_IN[other];
  const foreign = new RegExp(helper ? `${others}|${helper}` : others, 'g');
  const isForeign = (words: string): boolean =>
    words.match(foreign)?.some((name) => !text.includes(name)) ?? false;
  return causes
    .map((cause) =>
      withoutAlternatives(cause, isForeign)
        .split(BETWEEN_SENTENCES)
        .filter((sentence) => !isForeign(sentence) && !SAID_OF[other].test(sentence))
        .join(' '),
    )
    .filter(Boolean);
}

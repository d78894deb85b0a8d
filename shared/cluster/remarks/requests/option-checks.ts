// Mistakes in the options of a request, other than in its resources.
import { unique } from '../../../base/collections';
import { listOf } from '../../../base/words';
import { encode } from '../../../evidence/byte-text';
import { afterFailure, type Check, isUnexpanded, onlyIf, shown, whenWritten } from './check';
import { dialectsWith, insteadOf, NAMES, takesValue } from './options';
import { valuesOf } from './request';

const OF_GRID_ENGINE =
  /(?:^| )(-(?:cwd|wd|terse|hold_jid|pe|sync|notify|tc|j y(?:es)?|b [yn]))(?= |$)|\b(h_vmem|h_rt|h_data|mem_free|virtual_free)=/;
/** From OpenPBS lib/Libcmds/ck_job_name.c. Torque takes any character that prints. */
const NOT_IN_A_NAME = { pbs: /[^\w.+-]/, torque: /[^!-~]/ };
/** What `qsub` says when it cannot tell the options from the script. */
const UNPARSED = [
  'client.usage-printed',
  'submit.words-after-script',
  'submit.directive-error',
  'submit.script-not-found',
];
const EN_DASH = encode('–');
const LONGEST_OLD_NAME = 15;
const SET_THE_TOOL = 'If a tool wrote the request, it is set up for the wrong scheduler.';

const ofGridEngine: Check = ({ program, written }) => {
  const [, option, resource] = (program === 'qsub' && OF_GRID_ENGINE.exec(written)) || [];
  const word = option ?? resource;
  if (!word) return undefined;
  return {
    title: `The request has Grid Engine's options, such as ${shown(word)}.`,
    meaning: `PBS and Torque have a \`qsub\` too, which refuses or misreads them. ${SET_THE_TOOL}`,
  };
};

const ofOtherDialect: Check = ({ program, options, written }, { dialect, says }) => {
  if (OF_GRID_ENGINE.test(written)) return undefined;
  // With no dialect to go by, an option that one of them has is wrong only if one was refused.
  const isDoubted = says('submit.invalid-option', 'submit.directive-error');
  const foreign = options.flatMap(({ letter }) => {
    const [only, other] = dialectsWith(program, letter);
    return only && !other && (dialect ? only !== dialect : isDoubted) ? { letter, only } : [];
  });
  const [first] = foreign;
  if (!first) return undefined;
  const letters = unique(
    foreign.filter(({ only }) => only === first.only).map(({ letter }) => letter),
  );
  const advice = new Set(letters.map((letter) => insteadOf(program, letter)).filter(Boolean));
  const lacking = first.only === 'pbs' ? NAMES.torque : NAMES.pbs;
  const names = listOf(letters.map((letter) => `\`-${letter}\``));
  return {
    title: `Only ${NAMES[first.only]}'s \`${program}\` has ${names}, and ${lacking}'s does not.`,
    meaning: [...advice, SET_THE_TOOL].join(' '),
  };
};

const ofNeither: Check = ({ program, options, written, isDelimited }, { isRefused }) => {
  if (OF_GRID_ENGINE.test(written) || !(isDelimited ?? isRefused)) return undefined;
  const unknown = options.find(
    ({ letter, word }) =>
      dialectsWith(program, letter).length === 0 && !/^-(?:version|about|help|xml)/.test(word),
  );
  return (
    unknown && {
      title: `Neither PBS nor Torque has ${shown(`${program} -${unknown.word}`)}.`,
      meaning: `The option is misspelt, or is Slurm's, Grid Engine's or the job's own. ${SET_THE_TOOL}`,
    }
  );
};

const withoutValue: Check = ({ program, options, form }, { isRefused }) => {
  if (program !== 'qsub' || form === 'mention') return undefined;
  const bare = options.find(({ letter, value }) => {
    // A priority may be negative, and a script's arguments may be options.
    if (!takesValue(program, letter) || 'pF'.includes(letter)) return false;
    return value ? /^-[A-Za-z]$/.test(value) : isRefused && (value === '' || form === 'directive');
  });
  return (
    bare && {
      title: `The option \`-${bare.letter}\` of \`qsub\` has no value.`,
      meaning:
        'It takes the next word for its value, and what follows is misread. Most often a variable or a setting of the tool was empty.',
    }
  );
};

const strayWord: Check = ({ program, form, operands, options, written, isDelimited }) => {
  if (program !== 'qsub' || !isDelimited || OF_GRID_ENGINE.test(written)) return undefined;
  const [first, second] = operands;
  if (form === 'directive' && first && /^\w+=/.test(written)) {
    return {
      title: `A \`#PBS\` line lacks \`-l\` before ${shown(first)}.`,
      meaning: 'A directive holds options, as the command line does. A resource follows `-l`.',
    };
  }
  const stray = form === 'directive' ? first : second;
  // An option that lacks its value, or is unknown, leaves a word over too.
  const isMisread = options.some(
    ({ letter, value }) =>
      /^-[A-Za-z]$/.test(value ?? '') || dialectsWith(program, letter).length === 0,
  );
  if (!stray || isMisread || /[{}<>]|\.\.\./.test(written)) return undefined;
  return {
    title: `The request has a word that belongs to no option: ${shown(stray)}.`,
    meaning:
      'A value has a space in it, or the script is given arguments. `qsub` takes one script and nothing after it. Pass values with `-v`, or in Torque with `-F`.',
  };
};

const badName: Check = (request, { dialect = 'pbs' }) => {
  const script = request.operands[0]?.replace(/.*\//, '');
  const [name = request.form === 'command' ? script : undefined] = valuesOf(request, 'N');
  if (!name || /\$/.test(name)) return undefined;
  const character = NOT_IN_A_NAME[dialect].exec(name)?.[0];
  if (character) {
    return {
      title: `The job's name holds ${character === ' ' ? 'a space' : shown(character)}.`,
      meaning: 'PBS allows only letters, digits and `-_+.` there. Torque allows no space.',
    };
  }
  const isLong = name.length > LONGEST_OLD_NAME;
  if (!isLong && /^[a-z]/i.test(name)) return undefined;
  return {
    title: `The job's name ${shown(name)} ${isLong ? `has ${name.length} characters` : 'does not start with a letter'}.`,
    meaning:
      "Older releases want a letter first, and at most 15 characters. With no `-N`, the name is the script's.",
  };
};

/** From OpenPBS lib/Libcmds/chk_Jrange.c. */
const badRange: Check = (request, { dialect }) => {
  const [range] = request.program === 'qsub' ? valuesOf(request, 'J') : [];
  if (!range || !/^\d/.test(range) || isUnexpanded(range)) return undefined;
  if (dialect === 'torque') {
    return {
      title: "`-J` makes an array in PBS, but not in Torque's `qsub`.",
      meaning: `Torque makes an array with \`-t\`. ${SET_THE_TOOL}`,
    };
  }
  const [, first, last] = /^(\d+)-(\d+)(?::\d+)?(?:%\d+)?$/.exec(range) ?? [];
  if (Number(first) < Number(last) || /[a-z]/i.test(range)) return undefined;
  return {
    title: `PBS does not take ${shown(range)} as the range of an array.`,
    meaning:
      'It must be one range of at least two indexes, as in `1-10` or `1-10:2`. Submit a single index as a plain job. A list with commas works only in Torque.',
  };
};

/** From lib/Libcmds/parse_depend.c of both. */
const badDependency: Check = ({ written, form }, { dialect, isRefused }) => {
  const list = /\bdepend=['"]?((?:after|before)[^\s'"]*)/.exec(written)?.[1];
  if (!list || !isRefused) return undefined;
  const type = /\b(?:after|before)\w*array\b/.exec(list)?.[0];
  if (type && dialect === 'pbs') {
    return {
      title: `The dependency ${shown(type)} is Torque's, and PBS does not have it.`,
      meaning: "In PBS, give the array's id, such as `12[]`, to `afterok` or `afterany`.",
    };
  }
  if (/:\d+(?:\[\d*\])?(?:\.[\w-]+)*[.*](?:$|[:,])/.test(list)) {
    return {
      title: 'A dependency has a job id that is cut short.',
      meaning:
        "It was most likely taken from `qstat`'s table, which clips long ids. Keep the id that `qsub` prints.",
    };
  }
  // A sentence may well name a type of dependency alone.
  if (form === 'mention' || !/:(?:$|[,:]|(?:after|before)\w*:)|^\w+$/.test(list)) return undefined;
  return {
    title: 'A dependency lacks a job id, or has a colon before its second type.',
    meaning:
      'Colons part the ids and commas part the types, as in `afterok:11:12,afterany:13`. An id is most often missing because an earlier `qsub` failed.',
  };
};

const variableInDirective: Check = ({ form, written }) =>
  form === 'directive' && /^-[lqNAPJtWM] .*\$\{?(?!PBS_)\w/.test(written)
    ? {
        title: 'A `#PBS` line uses a shell variable.',
        meaning:
          "No shell reads these lines, so the variable is not expanded. Give that option on `qsub`'s command line.",
      }
    : undefined;

/** Torque's MoM expands these as it copies the output, in resmom/requests.c. */
const variableInOutput: Check = ({ form, written }, { dialect }) =>
  form === 'directive' && dialect === 'pbs' && /^-[oe] .*\$\{?PBS_/.test(written)
    ? {
        title: 'PBS does not expand variables in the path of `-o` or `-e`.',
        meaning:
          "Only Torque does. Name a folder, for the usual names with the job's number, or write `^array_index^` for an array's index.",
      }
    : undefined;

const otherDialectsListing: Check = ({ program, options }, { dialect }) => {
  const letters = program === 'qstat' ? options.map(({ letter }) => letter).join('') : '';
  if (dialect === 'torque' && letters.includes('x') && !letters.includes('f')) {
    return {
      title: "Torque's `qstat -x` prints XML.",
      meaning: `In PBS the same option adds finished jobs to the table, and a tool that expects that table cannot read this. ${SET_THE_TOOL}`,
    };
  }
  if (
    dialect === 'pbs' &&
    letters.includes('f') &&
    letters.includes('u') &&
    !letters.includes('w')
  ) {
    return {
      title: 'With `-u`, PBS prints its table and ignores `qstat -f`.',
      meaning:
        "Torque prints the long form. For one user's jobs in full, give `qstat -f` the ids from `qselect -u`.",
    };
  }
  if (dialect !== 'pbs' || !letters.includes('1') || /[ns]/.test(letters)) return undefined;
  return {
    title: 'PBS takes `qstat -1` only together with `-n` or `-s`.',
    meaning: `Torque takes it with \`-f\`, where PBS has \`-w\`. ${SET_THE_TOOL}`,
  };
};

/** Mending has made a hyphen of it, so it is sought in the paste as it came. */
const longDash: Check = ({ options, form }, { paste }) => {
  const lead = form === 'directive' ? '#PBS' : 'qsub';
  if (!paste.text.includes(`${lead} ${EN_DASH}${options[0]?.letter} `)) return undefined;
  return {
    title: 'An option starts with a long dash, and not with a hyphen.',
    meaning:
      'If the script has it too, it was copied from a document or a web page. Type the hyphen again.',
  };
};

export const OPTION_CHECKS: Record<string, Check> = {
  'grid-engine-option': afterFailure(ofGridEngine),
  'option-of-other-dialect': afterFailure(ofOtherDialect),
  'unknown-option': afterFailure(ofNeither),
  'option-without-value': withoutValue,
  'stray-word': onlyIf(({ says }) => says(...UNPARSED), strayWord),
  'job-name': onlyIf(({ says }) => says('submit.illegal-job-name'), badName),
  'array-range': afterFailure(badRange),
  'malformed-dependency': badDependency,
  'variable-in-directive': variableInDirective,
  'variable-in-output': afterFailure(variableInOutput),
  'listing-of-other-dialect': afterFailure(otherDialectsListing),
  'full-width-mark': whenWritten(/[\w=][：，＝－][\w-]/, {
    title: 'The request has a full-width colon, comma or sign, and not the ASCII one.',
    meaning: 'It was typed with a Chinese or Japanese input method. Type it again.',
  }),
  'typographic-dash': afterFailure(longDash),
};

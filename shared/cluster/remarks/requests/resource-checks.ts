// Mistakes in what a request gives to `-l`.
import { afterFailure, type Check, isUnexpanded, onlyIf, shown, whenWritten } from './check';
import { type Request, resourcesOf } from './request';

export const MEMORY_IN_BYTES = {
  title: 'The job asks for its memory in bytes.',
  meaning: 'A size with no unit is a number of bytes. Write it as in `mem=45gb`.',
};

interface Form {
  of: RegExp;
  is: RegExp;
  wanted: string;
}

/** From lib/Libattr/attr_fn_size.c and attr_fn_time.c of both. */
const FORMS: Form[] = [
  {
    of: /^(?:p?v?mem|file)$/,
    is: /^\d+[kmgtp]?[bw]?$/i,
    wanted: 'A size is a whole number and a unit such as `mb` or `gb`. Write `1536mb` for `1.5gb`.',
  },
  {
    of: /^(?:walltime|p?cput)$/,
    is: /^\d+(?::\d+){0,3}(?:\.\d+)?$/,
    wanted: 'A time is `HH:MM:SS` or a number of seconds, with no days and no unit.',
  },
  {
    of: /^(?:ncpus|ppn|mpiprocs|ompthreads|ngpus|procs)$/,
    is: /^\d+$/,
    wanted: 'A count is a whole number.',
  },
];

/** PBS wants these inside the chunk once a request has `select`. */
const OF_A_CHUNK = ['nodes', 'ncpus', 'mem', 'vmem', 'mpiprocs', 'ompthreads', 'ngpus', 'host'];

/** Each `name=value` of a request, with those inside `select` and `nodes`. */
function settingsOf(request: Request): string[][] {
  return resourcesOf(request).flatMap(([name, value]) => {
    if (name !== 'select' && name !== 'nodes') return [[name, value]];
    const inner = value.split(/[:+](?=\w+(?:=|$|[:+]))/).filter((part) => part.includes('='));
    return inner.map((part) => part.split('='));
  });
}

const badValue: Check = (request) => {
  for (const [name = '', value = ''] of settingsOf(request)) {
    const form = FORMS.find(({ of }) => of.test(name));
    if (!form || form.is.test(value) || isUnexpanded(value) || /:\w+=?/.test(value)) continue;
    // A space beside `=` parts the value from its name, and is a stray word.
    if (value === '' && (request.form === 'mention' || / =|= \d/.test(request.written))) continue;
    const isUnset = /^(?:None|null|NA|)$/.test(value);
    return {
      title: `The request has ${shown(`${name}=${value}`)}, which is not a value that it takes.`,
      meaning: isUnset ? 'A variable, or a setting of the tool, was not set.' : form.wanted,
    };
  }
  return undefined;
};

const badTime: Check = (request) => {
  const time = resourcesOf(request).find(([name]) => name === 'walltime')?.[1] ?? '';
  if (!/^\d+-\d|^\d+ days?\b/.test(time)) return undefined;
  return {
    title: `The walltime ${shown(time)} counts days.`,
    meaning: "That is Slurm's or Python's form. Write it in hours, as in `48:00:00`.",
  };
};

const selectInTorque: Check = (request, { dialect }) =>
  dialect === 'torque' && resourcesOf(request).some(([name]) => name === 'select')
    ? {
        title: 'The request is written for PBS, with `select=`, and the text points to Torque.',
        meaning:
          'The job may be refused, wait for ever or get one CPU. Write `nodes=N:ppn=M`, or set the tool up for Torque.',
      }
    : undefined;

const mixedForms: Check = (request, { resources, dialect }) => {
  const names = resourcesOf(request).map(([name]) => name);
  const outside = resources.has('select') && names.find((name) => OF_A_CHUNK.includes(name));
  if (outside && dialect !== 'torque') {
    return {
      title: `The request has ${shown(outside)} beside \`select\`, and not inside it.`,
      meaning: 'With `select`, all that a node provides goes in it: `select=1:ncpus=4:mem=8gb`.',
    };
  }
  if (names.includes('ppn')) {
    return {
      title: 'The request has `ppn` as a resource of its own.',
      meaning: 'It is a part of `nodes`, after a colon: `nodes=1:ppn=4`.',
    };
  }
  if (dialect === 'pbs' || !names.includes('ncpus') || !resources.has('nodes')) return undefined;
  return {
    title: 'The request has both `nodes` and `ncpus`.',
    meaning: 'Torque takes only one of them. Write `nodes=1:ppn=4`.',
  };
};

export const RESOURCE_CHECKS: Record<string, Check> = {
  'memory-in-bytes': whenWritten(/\bp?v?mem=[1-9]\d{0,5}(?=$|[,:+'"]| +-| *$)/, MEMORY_IN_BYTES),
  'resource-value': afterFailure((request, setting) => {
    return badTime(request, setting) ?? badValue(request, setting);
  }),
  'select-in-torque': onlyIf(({ hasFailed, isWaiting }) => hasFailed || isWaiting, selectInTorque),
  'mixed-forms': onlyIf(({ isRefused }) => isRefused, mixedForms),
  'resource-inside-nodes': whenWritten(/nodes=[^\s,]{1,200}:(?:p?v?mem|walltime)=/, {
    title: 'The request has memory or walltime inside `nodes=`.',
    meaning:
      'They are resources of their own. Put a comma before them, as in `nodes=1:ppn=4,mem=8gb`.',
  }),
  'misplaced-in-select': whenWritten(/select=[^\s,]{1,200}:(?:walltime|place|ppn)=/, {
    title: 'The request has `walltime`, `place` or `ppn` inside `select=`.',
    meaning:
      '`walltime` and `place` are for the whole job, and each needs its own `-l`. In place of `ppn`, write `ncpus` and `mpiprocs`.',
  }),
  'short-walltime': onlyIf(
    ({ says }) => says('end.over-walltime', 'limit.maui-wallclock', 'waiting.ended-over-limit'),
    whenWritten(/walltime=\d{1,2}(?::\d\d)?(?=$|[\s,'"])/, {
      title: 'The walltime has no hours.',
      meaning: 'Its last field is seconds, so `24:00` is 24 minutes and `24` is 24 seconds.',
    }),
  ),
};

import { quoteText } from '@shared/api/checklist-text';
import type { CollectOptions } from '@shared/api/collect';
import { MANIFEST_FILE, newManifest } from '../../incident/manifest';
import { CAPTURES_FOLDER } from '../../incident/roots';
import { COMMANDS_HEADER } from '../capture-writer';
import { namedIn } from '../collect';
import { hostSet } from '../node-range';
import { DISCOVERY } from '../shell/discovery';
import { FAN_OUT_WIDTH, SSH_OPTIONS } from '../shell/fan-out';
import { FILE_STEPS } from '../shell/files';
import { render } from '../shell/render';
import { RUNTIME, TIMED_OUT } from '../shell/runtime';
import { indent, shell } from '../shell/shell';
import * as steps from '../steps';
import { CHOICES } from './choices';
import { RECORDER } from './recorder';

function define(name: string, lines: string[]): string {
  return [`${name}() {`, ...indent(lines), '}'].join('\n');
}

function forEach(variable: string, list: steps.Step[]): string[] {
  return [`for ${variable}; do`, ...indent(render(list)), 'done'];
}

const COMMANDS = [
  define('clock', render(steps.CLOCK)),
  define('server_status', ['clock', ...render(steps.SERVER_STATUS)]),
  define('listings', render(steps.LISTINGS)),
  define('jobs_by_id', render(steps.JOBS_BY_ID)),
  define('settings', render(steps.SETTINGS)),
  define('scheduler_listings', render(steps.SCHEDULER_LISTINGS)),
  define('scheduler_details', render(steps.SCHEDULER_DETAILS)),
  define('check_nodes', forEach('node', steps.CHECK_NODE)),
  define('check_jobs', forEach('job', steps.CHECK_JOB)),
  define('probe_moms', forEach('node', steps.MOM_PROBE)),
  define('service_host', render(steps.SERVICE_HOST)),
  define('other_service_host', ['clock', 'service_host']),
  define('compute_node', render(steps.NODE)),
].join('\n\n');

const MANIFEST = JSON.stringify({ ...newManifest('Collected by script'), createdAt: undefined });

const MAIN = shell`
fail() {
  printf '%s\n' "$*" >&2
  exit 2
}

short_name() {
  printf '%s\n' "$1" | tr '[:upper:]' '[:lower:]' | sed '/^[0-9.]*$/!s/\..*//'
}

framed() {
  start_frames
  set_window
  "$@"
  say 'done'
}

# here STEPS [NAME...]: runs one of the lists above on this host.
here() {
  framed "$@" </dev/null | record "$this_host" >>commands.tsv
}

# ask_server STEPS [NAME...]: the same, unless the server did not answer the very first query.
ask_server() {
  here after_stalls "$@"
}

after_stalls() {
  stalls=$first_stalls
  "$@"
}

# ask_scheduler STEPS [NAME...]: for Maui or Moab, if their clients are installed here.
ask_scheduler() {
  if [ "$dialect" = torque ] && have showq; then here "$@"; fi
}

# visit STEPS HOST...: sends this script to each host, a batch at a time, to run those steps there.
visit() {
  steps=$1 started=0
  shift
  for other; do
    name=$(short_name "$other")
    if [ "$name" = "$this_host" ]; then
      here "$steps"
      continue
    fi
    limit ${steps.VISIT_SECONDS} ssh -C ${SSH_OPTIONS} -- "$other" \
      sh -s -- --on-this-host "$steps" "$mark" "$hours" "$keep_environments" <"$script" |
      record "$name" >"$work/$name.rows" || echo "$other: no answer, or only part of one" >&2 &
    started=$((started + 1))
    if [ $((started % ${FAN_OUT_WIDTH})) -eq 0 ]; then wait; fi
  done
  wait
  find "$work" -name '*.rows' -exec cat {} \; -exec rm {} \; >>commands.tsv
}

take_look() {
  ask_server listings
  ask_scheduler scheduler_listings
  unlisted=$(unlisted_jobs)
  if [ -n "$unlisted" ]; then ask_server jobs_by_id $unlisted; fi
}

collect() {
  echo 'Listing nodes and jobs' >&2
  here server_status
  first_stalls=$(awk -F '\t' 'END { print ($3 == ${TIMED_OUT} ? 2 : 0) }' commands.tsv)
  size_queries
  take_look

  echo 'Reading settings and logs' >&2
  ask_server settings
  ask_scheduler scheduler_details
  here service_host
  if [ "$starts_server" = 1 ]; then server=; fi
  others=$(printf '%s\n' "$this_host" "$server" "$primary" "$secondary" "$scheduler_host" | safe_hosts | sed 1d)
  visit other_service_host $others

  if [ -n "$unlisted" ] || [ "$live" -le ${steps.JOB_LISTINGS[0].upTo} ]; then
    echo 'Taking a second look' >&2
    sleep ${steps.SECOND_LOOK_SECONDS}
    take_look
  fi

  chosen=$({ suspect_nodes && named_nodes; } | safe_hosts)
  echo "Visiting $(printf '%s\n' "$chosen" | grep -c .) nodes" >&2
  visit compute_node $chosen
  suspects=$(printf '%s\n' "$chosen" | sed ${steps.MOST.suspects}q)
  waiting=$(waiting_jobs)
  ask_scheduler check_nodes $suspects
  ask_scheduler check_jobs $waiting
  here probe_moms $suspects
}

read_options() {
  while getopts o:n:w:eh option; do
    case $option in
    o) output=$OPTARG ;;
    n) nodes="$nodes $OPTARG" ;;
    w) hours=$OPTARG ;;
    e) keep_environments=yes ;;
    *) fail "Usage: sh $0 [-o FILE] [-n NODES] [-w HOURS] [-e]" ;;
    esac
  done
  shift $((OPTIND - 1))
  if [ "$#" -gt 0 ]; then fail "Unexpected argument $1. Name nodes with -n."; fi
  case $hours in '' | 0* | *[!0-9]*) fail '-w takes a whole number of hours.' ;; esac
}

main() {
  set -f
  compress=no
  if [ "\${1-}" = --on-this-host ]; then
    mark=$3 hours=$4 keep_environments=$5
    find_site
    framed "$2" </dev/null
    return
  fi

  bundle=qtriage-$(date -u +%Y%m%dT%H%M%SZ)
  output=$bundle.tar.gz
  read_options "$@"
  case $0 in /*) script=$0 ;; *) script=$PWD/$0 ;; esac
  case $output in /*) ;; *) output=$PWD/$output ;; esac
  [ -f "$script" ] || fail 'Save this script to a file and run that: it sends itself to the nodes.'
  [ ! -e "$output" ] || fail "$output already exists."
  find_site
  [ -n "$dialect" ] || fail 'Found no PBS or Torque here. Set PBS_CONF_FILE or PBS_SERVER_HOME.'

  umask 077
  work=$(mktemp -d "$output.XXXXXX") || fail "Cannot write beside $output."
  trap 'cd / && rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM
  mark=qtriage-$(od -A n -N 12 -t x1 /dev/urandom | tr -d ' \n')
  this_host=$(short_name "$(hostname)")
  capture=$work/$bundle/${CAPTURES_FOLDER}/\${bundle#*-}
  { mkdir -p "$capture" && cd "$capture"; } || exit 2
  echo ${quoteText(MANIFEST)} >"$work/$bundle/${MANIFEST_FILE}"
  printf '${COMMANDS_HEADER.join('\\t')}\n' >commands.tsv

  collect
  { cd "$work" && tar -czf bundle "$bundle/${MANIFEST_FILE}" "$bundle/${CAPTURES_FOLDER}" &&
    mv bundle "$output"; } || fail "Could not write $output."
  printf '%s\n' "$output"
}

main "$@"
`;

function heading(title: string): string {
  return `# ${`---- ${title} `.padEnd(96, '-')}\n`;
}

/** One POSIX sh script that collects with no qtriage at hand. The options become its defaults. */
export function standaloneScript(options: CollectOptions): string {
  const header = shell`
#!/bin/sh
# Collects evidence from a PBS or Torque cluster, for qtriage ${APP_VERSION}. Run it on the head node.
#
#   sh collect.sh [-o FILE] [-n NODES] [-w HOURS] [-e]
#
#   -o  the bundle to write (default: qtriage-TIME.tar.gz)
#   -n  nodes to visit besides the suspects, such as 'node[001-008],gpu01'
#   -w  how many hours of logs to take
#   -e  keep job environments, which can hold secrets
#
# It changes nothing. It writes only the bundle, and a working folder beside it that it removes;
# both are private. Nodes are reached with ssh, and nothing is written on them. As root it also
# reads accounting and the scheduler's configuration.
#
# The quoted $ are for awk or an inner sh. The unquoted lists hold only checked names.
# shellcheck disable=SC2016,SC2086,SC2089,SC2090

nodes=${quoteText(hostSet(namedIn(options).nodes).ranges)}
hours=${options.hours}
keep_environments=${options.keepEnvironments ? 'yes' : 'no'}
`;
  return [
    header,
    heading('What is run. The number is a limit: seconds, or megabytes for a log'),
    `${COMMANDS}\n`,
    heading('Finding the batch system'),
    DISCOVERY,
    heading('Running a command safely'),
    RUNTIME,
    FILE_STEPS,
    heading('Choosing jobs and nodes'),
    CHOICES,
    heading('Writing the bundle'),
    RECORDER,
    MAIN,
  ].join('\n');
}

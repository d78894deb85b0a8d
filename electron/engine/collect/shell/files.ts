import { shell } from './shell';

/** The status of a folder that holds no log. */
export const ABSENT = 126;

/** Steps that touch the disk. A spool can be on a mount that hangs, so they go carefully. */
export const FILE_STEPS = shell`
# look SECONDS COMMAND...: a command that can stick on a mount. One still out is not repeated.
look() {
  seconds=$1
  shift
  typed "$@"
  if [ "$spool_hangs" = yes ]; then
    withhold command "$line" 'Not run, because the spool does not answer.'
  elif quietly ps -eo args | grep -Fxq -e "$*"; then
    withhold command "$line" 'Not repeated, because an earlier one is still running.'
  else
    run "$seconds" "$@"
  fi
}

# try_spool SECONDS COMMAND...: if this hangs, nothing else under the spool is touched.
try_spool() {
  spool_hangs=no
  look "$@" || spool_hangs=yes
}

within_reach() {
  case $spool_hangs:$1 in
  yes:"$home"/* | yes:"$mom_home"/*)
    withhold file "$1" 'Not read, because the spool does not answer.'
    ;;
  esac
}

# copy FILE...: configuration.
copy() {
  for file; do
    if [ -n "$file" ] && within_reach "$file"; then
      sifted "$config_sieve" frame file "$file" 10 head -c 1000000 "$file"
    fi
  done
}

copy_folder() {
  within_reach "$1" || return
  quietly ls "$1" | while IFS= read -r name; do copy "$1/$name"; done
}

# copy_log MEGABYTES FILE: the end of one log.
copy_log() {
  if [ -z "$2" ] || ! within_reach "$2"; then return; fi
  most_bytes=$(($1 * 1000000))
  sifted "$log_sieve" frame file "$2" 40 tail -c "$most_bytes" "$2"
  most_bytes=
}

# copy_syslog MEGABYTES FILE...: only what the batch system and the kernel wrote.
copy_syslog() {
  only='pbs|PBS|trqauthd|maui|moab|kernel'
  megabytes=$1
  shift
  for file; do copy_log "$megabytes" "$file"; done
  only=
}

# copy_days MEGABYTES FOLDER: the daily logs that the time window touches, whole.
copy_days() {
  within_reach "$2" || return
  if ! days=$(quietly ls "$2/" | grep -x '[0-9]\{8\}'); then
    # This records why, if the folder is there and cannot be read.
    frame file "$2" 5 sh -c 'ls "$1/" >/dev/null && exit ${ABSENT}' sh "$2"
    return
  fi
  for day in $days; do
    if [ "$day" -ge "$first_day" ]; then copy_log "$1" "$2/$day"; fi
  done
}

# copy_window MEGABYTES FOLDER: the lines of daily logs that are inside the time window.
copy_window() {
  from=$window_start
  copy_days "$@"
  from=
}

# Logs are stamped in each host's own zone, so each host works out the window for itself.
set_window() {
  window_start=$(date -d "@$(($(date +%s) - hours * 3600))" +%Y%m%d%H:%M:%S 2>/dev/null) ||
    window_start=$(date +%Y%m%d)00:00:00
  first_day=\${window_start%??:??:??}
}

# list_cgroups ROOT: the job folders of PBS's hook, old and new, and of Torque.
list_cgroups() {
  for folder in cpuacct/pbs_jobs.service/jobid pbs_jobs.service/jobid cpuacct/pbspro \
    cpuacct/pbspro.slice cpuacct/torque; do
    if ls -d "$1/$folder" >/dev/null 2>&1; then run 5 ls -l "$1/$folder"; fi
  done
}

# if_installed STEP SECONDS PROGRAM...: for a program that not every site has.
if_installed() {
  if [ -x "$3" ]; then "$@"; fi
}

# copy_logs_at PATH...: further logs that the site names, as files or as folders of daily files.
copy_logs_at() {
  for place; do
    if quietly ls -d "$place/." | grep -q .; then copy_window 8 "$place"; else copy_log 8 "$place"; fi
  done
}
`;

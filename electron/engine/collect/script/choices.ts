import { LIVE_STATES } from '../look';
import { shell } from '../shell/shell';
import { JOB_LISTINGS, MOST, SMALL_CLUSTER } from '../steps';

const [fullest, ...shorter] = JOB_LISTINGS;

const SHORTER_LISTINGS = shorter.map(
  ({ flags, seconds }, at) =>
    `if [ "$live" -gt ${JOB_LISTINGS[at]?.upTo} ]; then listing=${flags} patience=${seconds}; fi`,
);

/** What the app decides from its diagnosis, the script decides from the listings alone. */
export const CHOICES = shell`
# latest PATTERN: the output of the last recorded command that matches.
latest() {
  file=$(awk -F '\t' -v wanted="$1" '$4 ~ wanted { file = $5 } END { print file }' commands.tsv)
  if [ -n "$file" ]; then cat "$file"; fi
}

# The server answers one request at a time, so its job count decides how much it is asked.
size_queries() {
  live=$(latest '^qstat -Bf' | tr -d '\n\t' | tr ' ' '\n' |
    awk -F : '/^(${LIVE_STATES}):/ { sum += $2 } END { print sum + 0 }')
  listing=${fullest.flags} patience=${fullest.seconds}
  ${SHORTER_LISTINGS.join('\n  ')}
}

# Prints a line for each node: its host, its state, and the jobs on it that the listing lacks.
list_nodes() {
  { latest '^qstat -(tf|f|a)$' && echo "$mark" && latest '^pbsnodes'; } | awk -v mark="$mark" '
    function finish() {
      if (host != "") print host, (busy || state != "free" ? state : "idle") lacking
      host = lacking = busy = ""
    }
    function check(id) {
      sub(/\..*/, "", id)
      if (id ~ /^[0-9]+(\[[0-9]+\])?$/ && !(id in listed)) lacking = lacking " " id
    }
    $0 == mark { nodes = 1; next }
    !nodes && /^(Job Id: |[0-9])/ { id = /^J/ ? $3 : $1; sub(/\..*/, "", id); listed[id] = 1 }
    !nodes { next }
    /^[^ \t]/ { finish(); host = $0; sub(/\[.*/, "", host); gsub(/[ \t]/, "?", host) }
    $1 == "state" { state = $3 }
    $1 == "resources_available.host" { host = $3 }
    $1 == "jobs" {
      busy = 1
      for (at = split($0, ids, /[ ,]+/); at > 3; at--) {
        sub(/^[0-9-]*\//, "", ids[at])
        if (ids[at] ~ /\./) check(ids[at])
      }
    }
    $1 == "status" && match($0, /[ ,]jobs=.*/) {
      reported = substr($0, RSTART + 6)
      gsub(/\([^)]*\)/, "", reported)
      sub(/,.*/, "", reported)
      for (at = split(reported, ids, " "); at > 0; at--) check(ids[at])
    }
    END { finish() }'
}

unlisted_jobs() {
  list_nodes | awk '{ for (at = 3; at <= NF; at++) if (!seen[$at]++) print $at }' | sed ${MOST.unlistedJobs}q
}

waiting_jobs() {
  latest '^qstat -t?f$' |
    awk '/^Job Id: [0-9]/ { id = $3; sub(/\..*/, "", id) } /^    job_state = [QH]$/ { print id }' |
    sed ${MOST.waitingJobs}q
}

# Nodes in a bad state or with unknown jobs, a few idle ones, and a healthy peer.
suspect_nodes() {
  list_nodes | awk '
    !($1 in order) { order[$1] = ++count; hosts[count] = $1 }
    NF > 2 || $2 ~ /down|unknown|offline|Stale|unresolvable/ { kind[$1] = "suspect" }
    $2 == "idle" && !($1 in kind) { kind[$1] = "idle" }
    END {
      left["suspect"] = ${MOST.suspects}; left["idle"] = ${MOST.idleNodes}; left[""] = 1
      for (at = 1; at <= count; at++)
        if (count <= ${SMALL_CLUSTER} || left[kind[hosts[at]]]-- > 0) print hosts[at]
    }'
}

# Prints the names in $nodes, with each range such as node[001-128,130] written out.
named_nodes() {
  printf '%s\n' "$nodes" | awk '{
    while (match($0, /[^ ,[]+(\[[^]]*\][^ ,]*)?/)) {
      name = substr($0, RSTART, RLENGTH)
      $0 = substr($0, RSTART + RLENGTH)
      if (split(name, parts, /[][]/) != 3) { print name; continue }
      for (at = split(parts[2], ranges, ","); at > 0; at--) {
        last = split(ranges[at], ends, "-")
        for (number = ends[1] + 0; number <= ends[last] + 0 && number < ends[1] + 20000; number++)
          printf "%s%0" length(ends[1]) "d%s\n", parts[1], number, parts[3]
      }
    }
  }'
}

# Passes on each host once, and none whose name ssh could take for anything else.
safe_hosts() {
  awk '
    /^[A-Za-z0-9_][A-Za-z0-9_.-]*$/ { name = tolower($0); if (!/^[0-9.]*$/) sub(/\..*/, "", name); if (!seen[name]++) print; next }
    $0 != "" { gsub(/[^ -~]/, "?"); print $0 ": not a host name, so not contacted" | "cat >&2" }'
}
`;

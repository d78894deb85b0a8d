import { LEFT_OUT, SECRET_PATTERNS } from '@shared/formats/secrets';
import { shell } from './shell';

const { dumpLabel, dumpSign, dumpStart, variablesOption, attribute, stamp } = SECRET_PATTERNS;

/** Filters that run on the cluster, so that what they drop never crosses the network. */
export const SIEVES = shell`
# Job listings: Variable_List, and qsub -v among the submit arguments, are left out.
# A value can hold newlines, so lines are held back until it is clear where it ends.
jobs_sieve='
  function close_value() {
    if (kind == "arguments")
      print (match(value, ${String(variablesOption)}) ? substr(value, 1, RSTART + 2) " ${LEFT_OUT}" : written)
    if (kind == "variables") { kind = index(value, "PBS_O_HOST=") ? "" : "unsure"; held = "" }
    else if (kind == "unsure" && index(value, "PBS_O_HOST=")) { kind = ""; held = "" }
    else if (kind == "arguments") kind = ""
    value = ""
  }
  function release() { printf "%s", held; held = ""; kind = "" }
  ENVIRON["keep_environments"] == "yes" { print; next }
  kind != "" && last !~ /\\$/ && ($0 ~ ${String(attribute)} || $0 == "") { close_value() }
  kind == "unsure" && last == "" && /^Job Id: / { release() }
  { last = $0; piece = $0; sub(/^\t/, "", piece) }
  kind == "unsure" { held = held $0 "\n" }
  kind == "arguments" { written = written "\n" $0 }
  kind != "" { value = value piece; next }
  /^ +Variable_List = / { print "    Variable_List = ${LEFT_OUT}"; kind = "variables"; value = $0; next }
  /^ +(Submit_arguments|submit_args) = / { kind = "arguments"; value = written = $0; next }
  { print }
  END { close_value(); release() }'

# Logs: lines before the time window, and the environments that hooks print, are left out.
log_sieve='
  { bytes += length($0) + 1 }
  NR == 1 && $0 !~ ${String(stamp)} && ENVIRON["most_bytes"] { next }
  !begun && /^[0-9][0-9]\/[0-9][0-9]\/[0-9][0-9][0-9][0-9] / {
    early = (substr($0, 7, 4) substr($0, 1, 2) substr($0, 4, 2) substr($0, 12, 8)) < ENVIRON["from"]
    if (early) reached_back = 1; else begun = 1
  }
  early { next }
  dump && $0 != "" && $0 !~ ${String(stamp)} { next }
  { dump = 0 }
  ENVIRON["only"] != "" && $0 !~ ENVIRON["only"] { next }
  ENVIRON["keep_environments"] != "yes" && /env |Variable|Submit Args|PBS_[OJ]/ {
    cut = -1
    if (match($0, ${String(dumpLabel)})) cut = RSTART + RLENGTH - 1
    else if ($0 ~ ${String(dumpSign)}) cut = match($0, ${String(dumpStart)}) ? RSTART - 1 : 0
    if (cut >= 0) { dump = ($0 ~ ${String(stamp)}); $0 = substr($0, 1, cut) "${LEFT_OUT}" }
  }
  { print }
  END {
    if (ENVIRON["most_bytes"] && bytes >= ENVIRON["most_bytes"] + 0 && begun && !reached_back)
      print "Only the last " ENVIRON["most_bytes"] / 1000000 " MB were read." | "cat >&2"
  }'

# Processes: qsub lingers with its -v arguments, which are left out. So are our own helpers.
process_sieve='
  $4 ~ /^00:0/ && /eval "[$]runner"|[0-9] (awk |gzip -1$|base64$|cat$)/ { next }
  ENVIRON["keep_environments"] != "yes" && /qsub / && match($0, ${String(variablesOption)}) {
    $0 = substr($0, 1, RSTART + 2) " ${LEFT_OUT}"
  }
  { print }'

# Configuration: keys and passwords are left out.
config_sieve='{
  if (match(toupper($0), /KEY[ \t]*=|(PASSWORD|PASSWD|SECRET|TOKEN)[ \t=]+/))
    $0 = substr($0, 1, RSTART + RLENGTH - 1) "${LEFT_OUT}"
  print
}'
`;

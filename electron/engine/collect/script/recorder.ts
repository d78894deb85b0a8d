import { LONGEST_NAME } from '../capture-writer';
import { ABSENT } from '../shell/files';
import { TIMED_OUT } from '../shell/runtime';
import { shell } from '../shell/shell';

/** The script's counterpart of FrameReader and CaptureWriter, for a host with only sh and awk. */
export const RECORDER = shell`
recorder='
  function new_stem(command,    first, stem, count, unused) {
    gsub(/[^A-Za-z0-9_+=.-]/, "_", command)
    stem = first = host "/commands/" substr(command, 1, ${LONGEST_NAME})
    for (count = 2; (getline unused < (stem ".txt")) >= 0; count++) {
      close(stem ".txt")
      stem = first "." count
    }
    return stem
  }
  function complain(why) { print host ": " label ": " why | "cat >&2" }
  function keep_file(    folder) {
    gsub(/[^A-Za-z0-9_+=.\/-]|\.\./, "_", label)
    folder = label
    sub(/[^\/]*$/, "", folder)
    system("mkdir -p " host "/" folder " && mv " part " " host "/" label)
    if (errors != "") complain(errors)
  }
  function keep_command(    stem, errors_file) {
    stem = new_stem(label)
    if (status == "") { status = ${TIMED_OUT}; printf "" > part; close(part) }
    system("mv " part " " stem ".txt")
    errors_file = "-"
    if (errors != "") { errors_file = stem ".stderr.txt"; print errors > errors_file; close(errors_file) }
    printf "%s\t%.0f\t%s\t%s\t%s\t%s\t%s\n", host, epoch, status, label, stem ".txt", errors_file, user
    if (status != 0 && errors !~ /Unknown Job Id/) complain(errors != "" ? errors : "status " status)
  }
  BEGIN { part = host "/part" }
  $1 != mark && place == "output" { printf "%s%s", newline, $0 > part; newline = "\n" }
  $1 != mark && place == "errors" && $0 != "" { errors = errors (errors == "" ? "" : "\n") $0 }
  $1 != mark { next }
  $2 == "begin" {
    kind = $3; epoch = $4 + behind; label = substr($0, index($0, " plain ") + 7)
    place = "output"; newline = errors = status = ""
    printf "" > part
  }
  $2 == "errors" { place = "errors" }
  $2 == "exit" { status = $3 }
  $2 == "done" { finished = 1 }
  $2 == "end" {
    place = ""
    close(part)
    if (kind == "command") keep_command()
    else if (status == "0") keep_file()
    else if (status != ${ABSENT} && errors !~ /No such file|Not a directory/) { label = "cat " label; keep_command() }
  }
  END { system("rm -f " part); exit !finished }'

# record HOST: turns the frames on standard input into files, and prints a row for each command.
# Rows carry the time on this host, so that the clock of another can be judged by them.
record() {
  while read -r first word epoch _ user; do
    if [ "$first $word" = "$mark host" ]; then
      mkdir -p "$1/commands"
      awk -v mark="$mark" -v host="$1" -v user="$user" -v behind="$(($(date +%s) - epoch))" "$recorder"
      return
    fi
  done
  return 1
}
`;

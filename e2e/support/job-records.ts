const ZONE = 3600;

function stamp(time: string) {
  return time.includes('/') ? time : `03/02/2026 ${time}`;
}

/** `10:00:00` is on 2 March 2026. */
export function wallTime(time: string) {
  return Date.parse(`${stamp(time)} UTC`) / 1000;
}

/** Accounting records of one job, on a server one hour east of UTC. */
export function recordsOf(id: string, { node = 'node01', user = 'alice' } = {}) {
  const who = `user=${user} jobname=solve queue=workq`;
  const asked = 'Resource_List.mem=4gb Resource_List.ncpus=4 Resource_List.walltime=100:00:00';
  const line = (time: string, type: string, text: string) =>
    `${stamp(time)};${type};${id}.head01;${text}`;
  const ran = (start: string) =>
    `${who} start=${wallTime(start) - ZONE} exec_host=${node}/0*4 exec_vnode=(${node}:ncpus=4) ${asked}`;
  const over = (type: string) => (start: string, end: string, status: number) =>
    line(
      end,
      type,
      `${ran(start)} end=${wallTime(end) - ZONE} Exit_status=${status} resources_used.mem=1048576kb resources_used.walltime=00:10:00`,
    );
  return {
    line,
    queued: (time: string) => line(time, 'Q', `${who} ${asked}`),
    started: (time: string) => line(time, 'S', ran(time)),
    ended: over('E'),
    requeued: over('R'),
  };
}

export function serverSays(time: string, object: string, text: string, objectClass = 'Job') {
  return `${stamp(time)};0008;Server@head01;${objectClass};${object};${text}`;
}

export function momSays(time: string, job: string, text: string) {
  return `${stamp(time)};0008;pbs_mom;Job;${job}.head01;${text}`;
}

export function asFiles(files: Record<string, string[]>) {
  return Object.fromEntries(
    Object.entries(files).map(([name, lines]) => [name, `${lines.join('\n')}\n`]),
  );
}

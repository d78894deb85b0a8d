import { isUnusedPartOfSosReport } from './layouts/sos-report';

/** The PBS database's password, and the key to an obfuscated snapshot. */
const SECRET = /(?:^|[\\/])(?:db_password|obfuscate\.map)(?:\.[^\\/]*)?$/;
const CLUTTER = /(?:^|\/)(?:__MACOSX|\.git|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)(?:\/|$)/;

export function isSecret(path: string): boolean {
  return SECRET.test(path);
}

/** Whether a file is neither read nor listed. */
export function isLeftOut(path: string): boolean {
  return isSecret(path) || CLUTTER.test(path) || isUnusedPartOfSosReport(path);
}

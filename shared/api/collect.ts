import type { Dialect } from '../formats/dialect';
import type { LogKind } from '../formats/logs/record';

/** How the head node reaches many hosts at once. */
export type FanOut = 'clush' | 'pdsh' | 'ssh';

export interface LogPlace {
  kind: LogKind;
  /** Left out for MoM logs, which every node has. */
  host?: string;
  /** A folder of files named YYYYMMDD where `daily`, and otherwise one file. */
  path: string;
  daily: boolean;
}

/** What was found of the batch system. Host names are as its configuration spells them. */
export interface Site {
  /** The short name of the host that we are logged in to. */
  host: string;
  user: string;
  dialect: Dialect;
  /** The host of the active server. */
  server: string;
  /** `active` is missing when neither answers. */
  failover?: { primary: string; secondary: string; active?: string };
  scheduler?: 'maui' | 'moab';
  schedulerHost: string;
  /** Whether showq and its kin are installed where we are logged in. */
  hasSchedulerClients: boolean;
  conf?: string;
  /** PBS_EXEC, or where Torque is installed if it is not on the PATH. */
  prefix?: string;
  home: string;
  momHome: string;
  logs: LogPlace[];
  /** The batch system's units, such as `pbs.service`. Empty without systemd. */
  systemdUnits: string[];
  /** Paths such as `/etc/init.d/pbs`. */
  initScripts: string[];
  /** Whether a cluster manager runs here, and so may own the daemons. */
  pacemaker: boolean;
  fanOut: FanOut;
}

export const collectCalls = {};

export type CollectEvents = Record<never, never>;

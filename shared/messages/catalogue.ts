import type { Message } from './message';
import { ADMIN_ACTIONS_MESSAGES } from './subjects/admin-actions';
import { ADMINISTRATION_MESSAGES } from './subjects/clients/administration';
import { AUTHENTICATION_MESSAGES } from './subjects/clients/authentication';
import { CONNECTION_MESSAGES } from './subjects/clients/connection';
import { REQUESTS_MESSAGES } from './subjects/clients/requests';
import { DATABASE_MESSAGES } from './subjects/daemons/database';
import { FAILOVER_MESSAGES } from './subjects/daemons/failover';
import { INSTALLATION_MESSAGES } from './subjects/daemons/installation';
import { NODE_LINKS_MESSAGES } from './subjects/daemons/node-links';
import { RECOVERY_MESSAGES } from './subjects/daemons/recovery';
import { START_UP_MESSAGES } from './subjects/daemons/start-up';
import { FIRST_START_MESSAGES } from './subjects/daemons/first-start';
import { PACKAGES_MESSAGES } from './subjects/daemons/packages';
import { DISTRUST_MESSAGES } from './subjects/daemons/distrust';
import { QMGR_MESSAGES } from './subjects/clients/qmgr';
import { MAUI_SET_UP_MESSAGES } from './subjects/scheduler/maui-set-up';
import { HOOKS_MESSAGES } from './subjects/hooks';
import { JOB_END_MESSAGES } from './subjects/job-end';
import { JOB_LIFE_MESSAGES } from './subjects/job-life';
import { JOB_START_MESSAGES } from './subjects/job-start';
import { JOB_STEPS_MESSAGES } from './subjects/job-steps';
import { AFTERMATH_MESSAGES } from './subjects/jobs/aftermath';
import { DISPATCH_MESSAGES } from './subjects/jobs/dispatch';
import { HOOK_FAILURES_MESSAGES } from './subjects/jobs/hook-failures';
import { KILLS_MESSAGES } from './subjects/jobs/kills';
import { LAUNCH_MESSAGES } from './subjects/jobs/launch';
import { LAUNCHERS_MESSAGES } from './subjects/jobs/launchers';
import { SHELL_MESSAGES } from './subjects/jobs/shell';
import { MACHINE_MESSAGES } from './subjects/machine';
import { NODES_MESSAGES } from './subjects/nodes';
import { COMMENTS_MESSAGES } from './subjects/scheduler/comments';
import { FAULTS_MESSAGES } from './subjects/scheduler/faults';
import { MAUI_FAULTS_MESSAGES } from './subjects/scheduler/maui-faults';
import { MAUI_VERDICTS_MESSAGES } from './subjects/scheduler/maui-verdicts';
import { SCHEDULING_MESSAGES } from './subjects/scheduling';
import { SERVER_MESSAGES } from './subjects/server';
import { ACCEPTANCE_MESSAGES } from './subjects/submission/acceptance';
import { QUEUES_MESSAGES } from './subjects/submission/queues';
import { REQUEST_MESSAGES } from './subjects/submission/request';
import { SET_UP_MESSAGES } from './subjects/daemons/set-up';
import { HOUSEKEEPING_MESSAGES } from './subjects/scheduler/housekeeping';
import { DEVICES_MESSAGES } from './subjects/jobs/devices';
import { TOOLS_MESSAGES } from './subjects/clients/tools';
import { SERVICE_MESSAGES } from './subjects/daemons/service';
import { ENVIRONMENT_MESSAGES } from './subjects/jobs/environment';
import { MOAB_MESSAGES } from './subjects/scheduler/moab';
import { SIGNALS_MESSAGES } from './subjects/jobs/signals';
import { HOOK_SET_UP_MESSAGES } from './subjects/jobs/hook-set-up';
import { TRAFFIC_MESSAGES } from './subjects/daemons/traffic';
import { SAVED_STATE_MESSAGES } from './subjects/daemons/saved-state';
import { FILES_MESSAGES } from './subjects/jobs/files';
import { SETTINGS_MESSAGES } from './subjects/clients/settings';
import { QSUB_MESSAGES } from './subjects/submission/qsub';
import { PASSED_OVER_MESSAGES } from './subjects/scheduler/passed-over';
import { REMOTE_SHELL_MESSAGES } from './subjects/system/remote-shell';
import { MPI_MESSAGES } from './subjects/system/mpi';
import { HARDWARE_MESSAGES } from './subjects/hardware';
import { ACCESS_MESSAGES } from './subjects/access';
import { CGROUP_REMOVAL_MESSAGES } from './subjects/jobs/cgroup-removal';
import { SOFTWARE_MESSAGES } from './subjects/jobs/software';
import { BUILDING_MESSAGES } from './subjects/daemons/building';
import { OTHER_SHELL_MESSAGES } from './subjects/jobs/other-shell';
import { EXHAUSTION_MESSAGES } from './subjects/jobs/exhaustion';

const BY_ID = {
  ...ACCESS_MESSAGES,
  ...HARDWARE_MESSAGES,
  ...ACCEPTANCE_MESSAGES,
  ...ADMINISTRATION_MESSAGES,
  ...ADMIN_ACTIONS_MESSAGES,
  ...AFTERMATH_MESSAGES,
  ...AUTHENTICATION_MESSAGES,
  ...COMMENTS_MESSAGES,
  ...CONNECTION_MESSAGES,
  ...DATABASE_MESSAGES,
  ...DISPATCH_MESSAGES,
  ...FAILOVER_MESSAGES,
  ...FAULTS_MESSAGES,
  ...HOOKS_MESSAGES,
  ...HOOK_FAILURES_MESSAGES,
  ...INSTALLATION_MESSAGES,
  ...JOB_END_MESSAGES,
  ...JOB_LIFE_MESSAGES,
  ...JOB_START_MESSAGES,
  ...JOB_STEPS_MESSAGES,
  ...KILLS_MESSAGES,
  ...LAUNCHERS_MESSAGES,
  ...LAUNCH_MESSAGES,
  ...MACHINE_MESSAGES,
  ...MAUI_FAULTS_MESSAGES,
  ...MAUI_VERDICTS_MESSAGES,
  ...NODES_MESSAGES,
  ...NODE_LINKS_MESSAGES,
  ...QUEUES_MESSAGES,
  ...RECOVERY_MESSAGES,
  ...REQUESTS_MESSAGES,
  ...REQUEST_MESSAGES,
  ...SCHEDULING_MESSAGES,
  ...SERVER_MESSAGES,
  ...SHELL_MESSAGES,
  ...START_UP_MESSAGES,
  ...FIRST_START_MESSAGES,
  ...PACKAGES_MESSAGES,
  ...DISTRUST_MESSAGES,
  ...QMGR_MESSAGES,
  ...MAUI_SET_UP_MESSAGES,
  ...SET_UP_MESSAGES,
  ...HOUSEKEEPING_MESSAGES,
  ...DEVICES_MESSAGES,
  ...TOOLS_MESSAGES,
  ...SERVICE_MESSAGES,
  ...ENVIRONMENT_MESSAGES,
  ...MOAB_MESSAGES,
  ...SIGNALS_MESSAGES,
  ...HOOK_SET_UP_MESSAGES,
  ...TRAFFIC_MESSAGES,
  ...SAVED_STATE_MESSAGES,
  ...FILES_MESSAGES,
  ...SETTINGS_MESSAGES,
  ...QSUB_MESSAGES,
  ...PASSED_OVER_MESSAGES,
  ...REMOTE_SHELL_MESSAGES,
  ...MPI_MESSAGES,
  ...CGROUP_REMOVAL_MESSAGES,
  ...SOFTWARE_MESSAGES,
  ...BUILDING_MESSAGES,
  ...OTHER_SHELL_MESSAGES,
  ...EXHAUSTION_MESSAGES,
};

export type MessageId = keyof typeof BY_ID;

/** The one table of what messages mean. */
export const MESSAGES: Record<MessageId, Message> = BY_ID;

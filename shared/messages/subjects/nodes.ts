import type { Messages } from '../message';

export const NODES_MESSAGES = {
  'node.down': {
    printedBy: 'server',
    wordings: {
      pbs: ['node down: '],
      torque: ['node {node} not detected in {} seconds, marking node down'],
    },
    level: 'warning',
    isEffect: true,
    meaning: "The server no longer hears from the node's MoM.",
    causes: [
      'The machine or its MoM has stopped.',
      'The network or a firewall parts it from the server: PBS needs ports 15001 to 15003 and 17001.',
      "The node's or the server's name resolves to loopback, or to different addresses on the two hosts.",
      'The MoM reports to another server: check `PBS_SERVER`, `$pbsserver` or `server_name` on the node.',
    ],
    next: ['pbsnodes -l'],
    source: 'OpenPBS and Torque server/node_manager.c',
    samples: [
      'node down: communication closed',
      'node wn01 not detected in 140 seconds, marking node down',
    ],
  },

  'node.up': {
    printedBy: 'server',
    wordings: { pbs: ['node up'] },
    level: 'harmless',
    meaning: "The node's MoM has reported to the server.",
    source: 'OpenPBS server/node_manager.c',
    samples: ['node up'],
  },

  'node.state-set': {
    printedBy: 'server',
    wordings: ['attributes set: state {change} {state}'],
    refines: 'admin.set',
    level: 'harmless',
    meaning: "Someone changed the node's state, most often to take it offline or put it back.",
    source: 'OpenPBS and Torque server/req_manager.c',
    samples: ['attributes set: state + offline'],
  },

  'node.resource-set': {
    printedBy: 'server',
    wordings: ['attributes set: resources_available.{resource} '],
    refines: 'admin.set',
    level: 'harmless',
    meaning: 'Someone changed how much of a resource is on offer.',
    source: 'OpenPBS server/req_manager.c',
    samples: ['attributes set: resources_available.ncpus = 16'],
  },

  'node.stale': {
    printedBy: 'server',
    wordings: { pbs: ['vnode {node} is stale'] },
    level: 'warning',
    meaning: 'The MoM no longer reports this vnode, so no job is placed on it.',
    causes: [
      "The MoM's vnode definitions or the cgroups hook's settings have changed.",
      'The MoM reports under another name.',
    ],
    next: ['pbsnodes -av'],
    source: 'OpenPBS server/node_manager.c',
    samples: ['vnode node04[1] is stale'],
  },

  'node.counter-negative': {
    printedBy: 'server',
    wordings: { pbs: ['resource {resource} went negative on node'] },
    level: 'warning',
    meaning:
      'The server took more off its count of a resource in use than it had added, so the count is wrong.',
    next: ['pbsnodes -av'],
    source: 'OpenPBS server/node_manager.c',
    samples: ['resource ncpus went negative on node'],
  },

  'node.lists-ended-job': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Job {job} reported running on node no longer exists'] },
    level: 'warning',
    isOrdinary: true,
    meaning:
      'The node lists a job that is not running. Once is harmless, as a job may end in the middle of a cycle. In every cycle, it is a phantom job.',
    next: ['pbsnodes -av', 'qstat -tf'],
    source: 'OpenPBS scheduler/node_info.cpp',
    samples: [
      'Job 5[4].head01 reported running on node no longer exists or is not in running state',
    ],
  },

  'node.health-check-failed': {
    printedBy: 'mom',
    wordings: { torque: ['The node health script output'] },
    level: 'error',
    meaning: "The site's health check printed ERROR, so the MoM set its node down.",
    next: ['pbsnodes -a'],
    source: 'Torque resmom/mom_server.c',
    samples: ['Setting node to down. The node health script output the following message:'],
  },

  'node.reports-as-unknown': {
    printedBy: 'server',
    wordings: {
      torque: ["Node {node} is reporting on node {name}, which pbs_server doesn't know about"],
    },
    level: 'error',
    meaning: 'A MoM reports under a name that is not in server_priv/nodes, so its node stays down.',
    causes: [
      'One side uses the short name, and the other the qualified one.',
      "The host's name has changed since the node was created, as that of a container does at each start.",
    ],
    source: 'Torque server/process_mom_update.c',
    samples: [
      "Node wn02 is reporting on node wn02.cluster.test, which pbs_server doesn't know about",
    ],
  },

  'node.address-not-trusted': {
    printedBy: 'server',
    wordings: {
      torque: [
        'bad attempt to connect from {address}:{} (address not trusted',
        'bad attempt to connect from {address} (address not trusted',
      ],
    },
    level: 'error',
    refines: 'node.unknown-mom',
    meaning: "A MoM reported from an address that none of the server's nodes resolves to.",
    causes: [
      "The host is not among the server's nodes: it was never added, or was removed while its MoM still runs.",
      'The node reaches the server through another interface than its name resolves to.',
      'Its address has changed since the server started or the node was added.',
    ],
    next: ['getent hosts NODE'],
    source: 'Torque server/receive_mom_communication.c',
    samples: [
      'bad attempt to connect from 10.0.0.7:1023 (address not trusted - check entry in server_priv/nodes)',
      'bad attempt to connect from 10.0.0.7 (address not trusted - check entry in server_priv/nodes)',
    ],
  },
} satisfies Messages;

import type { Messages } from '../../message';

/** How a node and the server lose each other, and what a node suffers. */
export const NODE_LINKS_MESSAGES = {
  'node.mom-cannot-report': {
    printedBy: 'mom',
    wordings: {
      pbs: ['Failed to send HELLO at', 'no contact with the server'],
      torque: [
        'Could not contact any of the servers to send an update',
        'Status not successfully updated for',
        "Couldn't send update to server",
        "Couldn't read a reply from the server",
        'could not open connection to server',
        "Couldn't open stream to server",
        'Cannot open a socket to pbs_server',
        'unable to establish/restore connection to server',
        'cannot open rpp connection to {server}, errno',
        'connection to server {server} timeout',
      ],
    },
    level: 'error',
    meaning: 'The MoM cannot report to the server, which will mark the node down.',
    causes: [
      '`$pbsserver`, `server_name` or `PBS_SERVER` on the node names the wrong host, or does not resolve.',
      'The server is down or overloaded, or a firewall blocks port 15001. In PBS, `pbs_comm` needs 17001 too.',
      'The server does not have this node in its list, under this address.',
    ],
    next: ['cat $PBS_HOME/mom_priv/config; getent hosts SERVER  # on the node'],
    source:
      'Torque resmom/mom_server.c, resmom/requests.c; OpenPBS resmom/catch_child.c, resmom/requests.c; Torque 2.5 resmom/mom_server.c',
    samples: [
      'mom_server_open_stream: cannot open rpp connection to head01, errno=2',
      'connection to server head01 timeout',
    ],
  },

  'node.mom-never-heard-server': {
    printedBy: 'mom',
    wordings: {
      torque: [
        'no messages received from server',
        'no messages sent to server',
        'server not specified (set $pbsserver)',
        'no hello/cluster-addrs messages received',
      ],
    },
    level: 'error',
    meaning: 'The MoM has never heard from the server.',
    causes: [
      '`$pbsserver` or `server_name` names the wrong host.',
      'The server does not list this node, or resolves its name to another address.',
      'A firewall lies between them.',
    ],
    next: ['cat $PBS_HOME/mom_priv/config $PBS_HOME/server_name  # on the node'],
    source: 'Torque resmom/mom_server.c; Torque 2.5 resmom/mom_server.c',
  },

  'node.unknown-mom': {
    printedBy: 'server',
    wordings: {
      both: ['bad attempt to connect from {address}'],
      torque: ['Invalid source for IS_REQUEST'],
    },
    level: 'error',
    meaning: 'The server refused a MoM whose address belongs to none of its nodes.',
    causes: [
      'The node was never created, or has been deleted.',
      'The node connects from another interface than its name resolves to on the server.',
      'Its address changed after the server started.',
      'A firewall with NAT, or a gateway, rewrites its address on the way.',
    ],
    next: ['getent hosts ADDRESS', 'pbsnodes -a'],
    source:
      'OpenPBS server/node_manager.c; Torque server/receive_mom_communication.c, resmom/mom_server.c',
    samples: ['bad attempt to connect from 10.0.0.7:15003'],
  },

  'node.node-lost': {
    printedBy: 'server',
    wordings: {
      torque: [
        'node {node} not detected in {} seconds, contacting mom',
        'node {node} marked down',
        'setting node state to down',
        'A node is down. Check the MOM',
      ],
    },
    level: 'error',
    isEffect: true,
    meaning: "The server lost contact with the node's MoM, and marked it down.",
    causes: [
      '`pbs_mom` was stopped or crashed, or the node rebooted.',
      'A firewall or the network cuts it off, or its name resolves wrongly.',
    ],
    next: ['ping -c 1 NODE', 'ssh NODE ps -C pbs_mom -o pid,etime,args'],
    source: 'Torque server/node_manager.c, include/pbs_error_db.h',
    samples: ['node node02 not detected in x seconds, contacting mom', 'node node02 marked down'],
  },

  'comm.connecting': {
    printedBy: 'mom',
    wordings: { pbs: ['Connecting to pbs_comm'] },
    level: 'harmless',
    meaning: 'The daemon has started, and tries to reach `pbs_comm`. It logs again once it has.',
    source: 'OpenPBS lib/Libtpp/tpp_client.c',
    samples: ['Connecting to pbs_comm head01:17001'],
  },

  'node.comm-unreachable': {
    printedBy: 'mom',
    wordings: { pbs: ['while connecting to {host}:17001', 'No active router'] },
    level: 'error',
    meaning:
      'The daemon cannot connect to `pbs_comm` on port 17001, so the server and the node cannot talk.',
    causes: [
      'A firewall blocks port 17001.',
      '`pbs_comm` is not running.',
      '`PBS_SERVER` or `PBS_LEAF_ROUTERS` names the wrong host.',
    ],
    next: ['ss -ltn sport = :17001  # on the server'],
    source: 'OpenPBS lib/Libtpp/tpp_transport.c, lib/Libtpp/tpp_client.c',
    samples: ['while connecting to head01:17001'],
  },

  'node.comm-no-such-leaf': {
    printedBy: 'comm',
    wordings: { pbs: ['Dest not found', 'No target pbs_comm found', 'noroute'] },
    level: 'warning',
    isEffect: true,
    isOrdinary: true,
    needs: 'frame',
    meaning: '`pbs_comm` has no connection from the daemon that a message is for.',
    causes: [
      'That MoM or the server is down or restarting.',
      'It registered under another address than its name resolves to: set `PBS_LEAF_NAME`.',
    ],
    next: ['pbsnodes -l'],
    source: 'OpenPBS lib/Libtpp/tpp_router.c, lib/Libtpp/tpp_client.c',
  },

  'node.comm-duplicate-address': {
    printedBy: 'comm',
    wordings: {
      pbs: [
        'since address already exists',
        'still connected while another leaf connect arrived',
        'problem adding addresses, rejecting connection',
      ],
    },
    level: 'error',
    meaning: 'Two daemons registered with `pbs_comm` under one address.',
    causes: [
      'Several nodes share an address, such as that of `docker0` or `virbr0`: set `PBS_LEAF_NAME`.',
      'A node restarted, and its old connection is still open.',
    ],
    next: ['ip -br address  # on the node'],
    source: 'OpenPBS lib/Libtpp/tpp_router.c',
  },

  'node.hierarchy-pending': {
    printedBy: 'server',
    wordings: {
      torque: [
        'has not received its list of nodes yet',
        'has not received its hierarchy yet',
        "okclients list hasn't been sent out",
      ],
    },
    level: 'warning',
    isOrdinary: true,
    meaning:
      'The node has not been sent the list of the other nodes, and takes no job until it has.',
    causes: [
      'It was just added or restarted, and this passes.',
      'The server cannot connect to its port 15003.',
    ],
    next: ['momctl -d 3 -h NODE'],
    source: 'Torque server/node_manager.c, server/process_mom_update.c, include/pbs_error_db.h',
  },

  'node.numa-mismatch': {
    printedBy: 'server',
    wordings: {
      torque: [
        'Could not find NUMA index',
        "Numa node but there's no dash",
        'Numa enabled but no dash in hostname',
        "isn't declared to be NUMA",
      ],
    },
    level: 'error',
    meaning: "The server and a MoM built for NUMA disagree about the node's boards.",
    causes: [
      '`num_node_boards` in the nodes file is missing, or differs from the lines of `mom.layout`.',
      "The MoM's package was built with NUMA support, as EPEL's is, and so needs `num_node_boards=1` even on a plain node.",
    ],
    next: ['cat $PBS_HOME/server_priv/nodes'],
    source: 'Torque server/process_mom_update.c, server/node_manager.c, resmom/start_exec.c',
  },

  'node.vnode-not-created': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'but it does not exist',
        'could not autocreate vnode',
        'as it is owned by a different mom',
      ],
    },
    level: 'warning',
    needs: 'frame',
    meaning: 'A MoM reported a vnode that the server cannot give it.',
    causes: [
      'The node was created under another name than the MoM uses, short or full.',
      'Two MoMs define the same vnode.',
    ],
    next: ['pbsnodes -av'],
    source: 'OpenPBS server/node_manager.c',
  },

  'node.stale-connection': {
    printedBy: 'server',
    wordings: { pbs: ['timeout connection from'], torque: ['closing stale connection'] },
    level: 'info',
    isOrdinary: true,
    meaning: 'A connection stood idle and was closed.',
    causes: ['A client hung or was suspended; it matters only if it is frequent.'],
    source: 'Torque lib/Libnet/net_server.c; OpenPBS lib/Libnet/net_server.c',
  },

  'node.health-check-message': {
    printedBy: 'mom',
    wordings: [
      'NHC: check_{check}',
      'ERROR: nhc:',
      'ERROR Health check failed',
      'Health check failed:',
      'NHC watchdog timer',
    ],
    level: 'warning',
    meaning:
      "The node's health check failed. When the MoM runs the check, that usually takes the node out of service.",
    causes: [
      'The fault is real, as with a missing mount, a full disk or a dead service.',
      "The check's expected value is out of date.",
    ],
    next: ['nhc -a -d  # on the node'],
    source: 'LBNL Node Health Check',
    samples: ['NHC: check_fs'],
  },

  'node.nfs-not-responding': {
    printedBy: 'kernel',
    wordings: ['Stale file handle', 'Stale NFS file handle'],
    level: 'error',
    needs: 'context',
    meaning: 'An NFS mount hangs or has gone stale. Jobs and the MoM block on it.',
    causes: [
      'The file server or the network to it is down or overloaded.',
      'The export was changed or remade, and must be mounted again.',
    ],
    next: ['timeout 10 df -h  # on the node'],
    source: 'Linux',
  },

  'node.task-hung': {
    printedBy: 'kernel',
    wordings: ['blocked for more than {seconds} seconds', 'soft lockup - CPU'],
    level: 'warning',
    needs: 'context',
    meaning: 'A process has hung in the kernel.',
    causes: [
      'A file system or disk does not answer.',
      'A driver has failed, and the node needs a reboot.',
    ],
    next: ["ps -eo pid,stat,wchan,args | awk '$2 ~ /D/'  # on the node"],
    source: 'Linux',
    samples: ['blocked for more than 120 seconds'],
  },

  'node.disk-failing': {
    printedBy: 'kernel',
    wordings: [
      'I/O error, dev',
      'Remounting filesystem read-only',
      'EXT4-fs error',
      'Buffer I/O error on',
    ],
    level: 'error',
    needs: 'context',
    meaning: 'A disk or file system is failing.',
    causes: ['The disk is broken or the file system corrupt; the spool may now be read-only.'],
    next: ['dmesg -T', 'tail -n 40  # on the node'],
    source: 'Linux',
  },

  'node.hardware-error': {
    printedBy: 'kernel',
    wordings: ['[Hardware Error]', 'Machine check events logged', 'NVRM: Xid'],
    level: 'warning',
    needs: 'context',
    meaning: 'The hardware reported an error.',
    causes: ['A memory module, CPU or GPU is failing.'],
    next: ['dmesg -T', 'tail -n 40  # on the node'],
    source: 'Linux',
  },
} satisfies Messages;

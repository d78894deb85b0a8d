/** The words that PBS, Torque, Maui and the tools around them print. */
export const SCHEDULER_WORDS = `
abort aborted about above abt accelerator accept accepted accepts access accompanying account
accounting acct accuracy ack acknowledged acks acl act action active activejob add added adding
additional addr address addresses addrs adds adjust adm admin after afternotok afterok aggressive
alarm alert aliases all allhooks allocate allocated allocation allow allowed alps already altair
amd amount amp and another ans answer any anytime aoe api apos append apps apr arch archive are arg
args argument arguments argv array asked assign assigned assignment assn assuming async asyncrunjob
atom attach attempt attempted attempting attempts attr attribute attributes aug auth authenticate
authorized autovacuum aux avail availability available availmem average avg back backfill
background backlog bad bail bailing bailout base bash basic batch batchhold batchreqtype because
been before beforeok beg began begin begins begun being best big bigmem bin bind bit bits block
blocked blocks bools both boundary break bucket buckets buf buffer bufsize build built builtins
burst busy busybox but bypass bytes cached call called calling can cancelled cannot cat catch
caught cfg cgls cgroup cgroups change changed check checking checkjob checknode checkpoint
checkpointed checkpointer child children chmod chown chronyc chunk chunks class classes clean
cleanup clear clearmsg cli client clienthost clock clone cloned close closed closing cluster cmd
cmds code codecs collections column comm comma command commands comment commit communicate comp
compatible compiled compiling complete completed completion complex compute concurrent conf config
configure configured confirmed confirming confirmresv conflict conn connect connected connecting
connection connections considering consistent const cont contact contains contents continued
contribution controller cookie copied copy copyfiles copyhookfile copying core cores corrupt
corruption could couldn count counter cpp cpu cpuacct cpuclock cpuload cpupercent cpus cpuset cput
cpyfile cray create created creating cred credential credentials creds critical cross ctime current
currently cycle daemon daemonize dat data database dataservice datastore date day days deb debug
dec decay decode ded dedicated def default defer defercount deferred deferring defertime delay
delete deleted deletefiles deletejob deleteresv deleting deletion deljob demux denied dep depend
dependency deprecated dept depth dequeuing description descriptor desired dest destination
destinations detail detailed details detected determine dev device devices diag diagnose diagnosing
diagnostics dict did die dimm dir directory dis disabled discard discarded disconnect disconnected
discover disk displaying displaymode dist distribution dmesg doc doconfig docreate does doesn
domain done dot down drained draining drwx drwxr dsv due duplicate duration during dyn dynamic
earliest ecc echo effic efficiency egroup elap elapsed eligible embedded employing empty ena enable
enabled encodings encountered end ended endtime energy enforce enough enqueuing entity entry enum
env environ environment eoe eof epilog epilogue epoch equal equiv equivalence erofs err errmsg
errno error errors esc est estimated estimates estimating etc etime euser eval evaluate evaluating
event events every evicted exact exactnode examined exc exceed exceeded exceeds exception excl
excluded exclusive exec exechost execjob execsize executable execute executed executing execution
execv execvnode exempt exist exists exit exited exiting exp expected expired export express
expression ext external factor fail failed failure failures fair fairshare fake false fault
feasible feature features feb fetch fifo fil file files filesystem filter find findmnt finish
finished first firstfit fit fits fixed flag flags flatuid float floating following for force forced
forgotten fork found frac frame free freq fri from frozen full func function gcc gen generic
genericpath get getent getpwnam getting gid giving global glong good got gpu gpuq gpus grep gres
group groups half handle handler handling hard hardware has hashname hasnodes have hbmem head
health healthy held hello hellos help hierarchy high hint historical history hld hold holdjob holds
holidays home hook hookfile hooks hop host hostlist hostn hostname hosts hour hours hup hwloc idle
idletime ids ifl imagesize immediate immediately immune imp implicitly import importlib inadequate
include inconsistent independent index indicates indices ineligible infinity info infocli inform
information init initialize initializing initiating input insert instead insufficient int intel
interface internal interpreter interrupting interval intervals intital into inuse invalid inventory
invoke ioctl items iteration its iwd jan job jobcookie jobdefer jobdir jobfunc jobhold jobid
joblist jobname jobobit jobobituary jobs jobscript jobstart jobstate join joinjob jsdl json jul jun
just keep kerberos kernel key kill killed killer killing know lang last late later launch layer
leaf leaving left leftover len length level lib libattr libexec liblog libpbs license licenses
limit limits line linger linux lis list listener load loadave loaded local localhost locallog
locate located locatejob location lock log logevent logfile logger logical login loglevel logname
logs long longer longterm look loop lost low lsof macaddr macct mach machine made mail mailer main
maint maintenance make makedirs manage manager managers many map mapping mar mark marked marking
marshal matching math maui max maxijob maximum maxjob maxproc maxsys maxsysid may mdiag meet mem
memlocked memory mems message messagejob messages method mgr mgroup mhost min minimum minresource
mintime mismatch missing mkdir mlock mlog moab mode model modified modify modifyjob modtime module
modules mom momctl momhop moms mon monitor month more morph most mother mount mounted mounts move
moved movejob movejobfile mpi mpiprocs msched msg msgs mtbf mtime must mutually name names nan ncpu
ncpus nds needed neednodes negative net netload network never new next nfs ngpu ngpus nhc nid njobs
nmics node nodeaccess nodec nodecfg nodecheck nodecount nodect nodelist nodename nodes nodespeed
nomem non none nonprimetime nonres nonzero norc noresources normal not note notify nov now nprocs
nps nsessions nsswitch ntype null numa number numbered nusers obfuscate obit obits obittime
obituary object obtain obtained occurred occurrences oct odd off offline offlined okclients oldpwd
once one only oom open opened openpbs operating operation operators ops opsys opt optarg option
order ordering orderjob orphan orphaned orphans oserror ost other our out output outstanding over
overall own owner pack packet panic par parent parse partition passwd password past path paths
pattern pbs pbsadmin pbsdsh pbsfs pbshook pbsnodes pbspro pbsserver pcpus pelog per percent percpu
perform periodic permission permitted phase physic physmem pid ping pipe pjob place placed
placement plain please plugin pmem pmi pnode point points policy policylevel poll pool port ports
posix posixpath possible post postgres postgresql postsuspend power ppn preempt preempted preemptee
preempting preemption preemptive preemptjobs prefix premature prematurely preobit preparation
preresume prerun previous primary prime primetime print printjob prio priority priv pro probe proc
process processed processes processing processor processors prochours procs program proj project
prolog prologs prologue properties protect protocol prov provision provisioning proximity proxy ptl
public purge purging pwd python qalter qdef qdel qenable qlist qmgr qos qrerun qrls qrun qstart
qstat qstop qsub qterm qtime qtop que query queuable queue queued queuedtime queuejob queues
queuetime quick radix rank rate rdel reach reached read ready reason reasons received recent
recommended reconfigure record recovered recovery rectime recurrence recv refused regex registered
registering regular reject rejected rejection rejects rejhost rel related release released
releasehold releasejob releasenodes releaseres releasetime remain remaining remount remove removed
removing rename repaired replication replies reply replyhello replysvr report reported reporting
reports req request requested requesting requestor requests requeue requeued requeueing requeuing
required requirement requirements requires requiring rerun rerunable rerunning res resc rescdef
rescount rescountrej research resend reservation reservations reserve reserved reservetime reset
resid resize resmom resolve resonly resource resourcedef resources resp responding response resresv
restart restartable restarting restore restored restoring restrict result resulted results resv
resvport resyncing retained retried retries retry return returned returning rewound rid rmcfg rmdir
rmfailure rmget rnd robin rolling root round route router routers routine rply rpp rstat rule run
runjob running runtime ruserok rver rwx same sample samples sat satisfied satisfy save say sbin
scan scatter sched schedctl schedselect scheduler scheduling score scp scr scratch script search
second secondary seconds secs security sed see seems select selected selectjobs selspec selstat
send sending sent sep sequence serial serv server serverdb serverhop serverhost servermode
serverport servers serverupdate service sess sessid session sessions set setpbsserver setres sets
setting setup shape share shared sharing shell shlvl short should showbf showq showres showstart
shutdown shutting sid sig sigabrt sigbus sigfpe sighup sigill sigint sigkill signal signaled
signaljob signals signature sigpipe sigquit sigsegv sigterm sigxcpu sigxfsz silent simple
simulation since sister sisters site size sizeof skew skipped sleep sleeping slice slot slots slow
smp snap snapshot snaputils sock sockaddr socket sockets soft sort sorted sos sosreport source
space spec specific specified speed spool src srv ssh sshd ssl stage staged stagein stageout stale
standard start startcount startdate started starting starttime startup startups starv starve
starving stat state states statistics stats status statuses statushook statusjob statusnode
statusqueue statusresv statussched statusserver stderr stdin stdout still stime stop stopped
stopping str stream strerror strict string stuck subchunk subjob submit submitresv submitted
submittime substate substates subsystem subsystems success successful successfully such sudo sum
summary sun superior supported susp suspend suspended suspension svr svrflgs svrlive swap swapped
sync syncdeadline synctime sys syslog syslogd system systemd systems tab table tag tail targ target
task taskcount tasklist taskmap tasks taskspernode tcp temporarily ter term terminated termjob test
text tgz than that the their there this thrd thread threading threads three threshold through
throughput thu ticket tid time timed timelimit timeout times timestamp timezone tmp tmpfs today
told tolerant too tools top topjob topology torque tot total totmem tpp traceback tracejob tracking
trackjob transit transition transport trn trnout trqauthd true truncate trusted try trying tsk tue
two txf txt type types unable uname unauthorized unavailable undefined undelivered under unexpected
union unique unix unknown unreachable unresolvable unsafe unset unsupported update updated updates
updating upon usable usage use usecp used user usercfg username users using usr utc utf util
utilized utils val valid validating vallist value values var varattr variable various vda version
very via view violates vmap vmem vmstat vnode vnodedef vnodemap vnodes wait waiting wall wallclock
walltime walwriter warning warnings was watch wchan wclimit weakref wed weight weights went were
when which while whole wide wildcards will window with without word work worked workload workq
would wrapper write writer wrong xfactor xml yes yet you zero zeros zipimport
`;

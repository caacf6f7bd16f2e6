#!/bin/sh
# Runs a command beside a one-node Slurm. Both live in a network and a mount namespace of their own, so they have
# only loopback, and the machine's own Slurm, if it has one, is not touched.
set -eu

if [ -z "${IN_NAMESPACE:-}" ]; then
    sudo=
    [ "$(id -u)" = 0 ] || sudo="sudo --preserve-env"
    exec $sudo env IN_NAMESPACE=1 PATH="$PATH:/usr/sbin" unshare --net --mount "$0" "$@"
fi

folder=$(mktemp -d)
stop() {
    cat "$folder"/*.pid 2>/dev/null | xargs --no-run-if-empty kill
    sleep 1
    rm -rf "$folder"
}
trap stop EXIT
chmod 755 "$folder"
mkdir "$folder/state" "$folder/spool"
ip link set lo up
# The resolver offers IPv4 only if some address is not 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

host=$(hostname -s)
cat >"$folder/slurm.conf" <<EOF
ClusterName=test
SlurmUser=root
MailProg=/bin/true
SlurmctldHost=$host(127.0.0.1)
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=main Nodes=ALL Default=YES State=UP
AuthInfo=socket=$folder/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=1
JobAcctGatherParams=OverMemoryKill
SlurmdParameters=config_overrides
KillWait=5
EOF
# Snakemake's job steps drop SLURM_CONF, so the file must be in its usual place.
mount --bind "$folder" /etc/slurm

(umask 077 && head -c 128 /dev/urandom >"$folder/munge.key")
munged --socket "$folder/munge.socket" --key-file "$folder/munge.key" --pid-file "$folder/munged.pid" \
    --log-file "$folder/munged.log" --seed-file "$folder/munge.seed"
slurmctld
slurmd
timeout 60 srun true || { cat "$folder"/*.log >&2 && exit 1; }
"$@"

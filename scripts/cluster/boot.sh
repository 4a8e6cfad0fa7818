#!/bin/bash
# The first process of a machine, in namespaces of its own. Usage: NAME NODE [FOLDER_TO_SHARE]
# Its root is in memory, and has only this system's /usr, read-only. When stdin ends, so do all its processes and files.
set -euo pipefail
name=$1 node=$2 shared=${3:-}
# Until /proc is replaced, it gives the pid by which the caller knows this process.
read -r pid _ </proc/self/stat

mount --no-mtab -t tmpfs -o mode=755 root /run
cd /run
mkdir -p dev/pts etc/slurm etc/munge etc/ssh old opt proc root/.ssh run/munge run/sshd sys usr var/{lib,log}/munge var/spool
mkdir -m 1777 tmp var/tmp dev/shm
ln -s /run var/run

mount --no-mtab -o bind,ro /usr usr
for link in /bin /sbin /lib /lib64; do
  if [[ -L $link ]]; then cp -P $link .; fi
done
# Coding agents are installed in /usr/local, and sometimes Node is.
mount --no-mtab -t tmpfs -o mode=755 local usr/local
mkdir usr/local/bin
touch usr/local/bin/node
mount --no-mtab -o bind,ro "$node" usr/local/bin/node

for device in null zero random urandom tty; do
  touch dev/$device
  mount --no-mtab --bind /dev/$device dev/$device
done
mount --no-mtab -t devpts -o newinstance devpts dev/pts
ln -s pts/ptmx dev/ptmx
ln -s /proc/self/fd dev/fd
mount --no-mtab -t proc proc proc
mount --no-mtab -t sysfs -o ro sysfs sys

cp -a /etc/alternatives /etc/ld.so.cache etc
printf '%s\n' 'root:*:0:0::/root:/bin/bash' 'sshd:*:100:65534::/run/sshd:/bin/false' \
  'nobody:*:65534:65534::/:/bin/false' >etc/passwd
printf '%s\n' root:x:0: tty:x:5: nogroup:x:65534: >etc/group
echo 'hosts: files' >etc/nsswitch.conf

if [[ $shared ]]; then
  mkdir -p ".$shared"
  mount --no-mtab --bind "$shared" ".$shared"
fi

pivot_root . old
cd /
umount --no-mtab --lazy /old
echo "$name" >/proc/sys/kernel/hostname
ip link set lo up

echo "$pid"
# Meanwhile, bash reaps the orphans.
read -r || true

# shellcheck shell=bash
# Scratch Debian roots. They need root and mmdebstrap.

# Sets $root, and moves to the top of the checkout.
use_root() {
    root=$(realpath "$1")
    if [[ $root == / ]]; then
        echo "$0: name a folder for a scratch root, not this machine's own." >&2
        exit 2
    fi
    cd "$(dirname "$0")/.." || exit
}

# make_root SUITE [mmdebstrap's options]. A root that is there already is kept.
make_root() {
    [[ -d $root/usr/bin ]] && return
    mmdebstrap --quiet --variant=apt --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
        --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' "${@:2}" "$1" "$root"
}

# The checkout as it stands, without what git ignores, goes to /usr/src/pigtable.
copy_source() {
    rm -rf "$root/usr/src/pigtable"
    mkdir -p "$root/usr/src/pigtable"
    git ls-files -z --cached --others --exclude-standard |
        tar --null --ignore-failed-read -cT - | tar -x -C "$root/usr/src/pigtable"
    chmod -R a+rX "$root/usr/src/pigtable"
}

# in_root FUNCTION [ARGUMENT...] runs it inside the root, where it may call the script's other functions.
in_root() {
    # pip in the root trusts what this machine trusts.
    cp /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
    # /proc is mounted in a namespace of its own, so no mount outlives the check.
    unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" chroot "$root" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 PIP_CERT=/etc/host-certificates.crt \
        PIP_DISABLE_PIP_VERSION_CHECK=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 \
        bash -euo pipefail -c "$(declare -f); ${*@Q}"
}

# shellcheck shell=bash
# Scratch Debian roots, for the checks that are too slow for .ci/run. They need root and mmdebstrap.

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
    mmdebstrap --variant=apt --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
        --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' "${@:2}" "$1" "$root"
}

# The last commit goes to /usr/src/pigtable.
copy_source() {
    rm -rf "$root/usr/src/pigtable"
    mkdir -p "$root/usr/src/pigtable"
    git archive HEAD | tar -x -C "$root/usr/src/pigtable"
}

# Runs the named function inside the root.
in_root() {
    # pip in the root trusts what this machine trusts.
    cp /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
    # /proc is mounted in a namespace of its own, so no mount outlives the check.
    unshare --mount --pid --fork --mount-proc="$root/proc" chroot "$root" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 PIP_CERT=/etc/host-certificates.crt \
        bash -euo pipefail -c "$(declare -f "$1"); $1"
}

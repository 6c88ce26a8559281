#!/bin/bash
# Installed as /usr/local/bin/pigtable: runs each command with the appliance's settings and games.
set -euo pipefail

readonly PROGRAM=/opt/pigtable/venv/bin/pigtable
readonly MAY_READ=(--inh-caps=+dac_read_search --ambient-caps=+dac_read_search)

as_pigtable() { setpriv --reuid pigtable --regid pigtable --init-groups "$@"; }

# Only one program can hold the devices or write the games, so the service steps aside. The
# command runs as the service's user, to see what the service sees and leave no file it cannot write.
in_place_of_the_service() {
    # That user cannot open a class list in someone's home, so it is opened here and passed on.
    local words=() word list
    while (($#)); do
        word=$1 list=-
        shift
        if [[ $word == --players-file=* ]]; then
            list=${word#*=} word=--players-file=-
        elif [[ $word == --players-file ]] && (($#)); then
            list=$1 word=--players-file=-
            shift
        fi
        [[ $list == - ]] || exec <"$list"
        words+=("$word")
    done
    set -- "${words[@]}"
    if ((EUID != 0)); then
        exec sudo "$0" "$@"
    fi
    if [[ $(systemctl is-active pigtable.service 2>/dev/null) =~ ^(active|activating)$ ]]; then
        echo "The table is stopped until this command ends. Its game is saved." >&2
        trap 'systemctl --no-block start pigtable.service' EXIT
        systemctl stop pigtable.service
    fi
    # A home folder is closed to other users, and a program cannot work from inside one. `restore` may
    # read a backup there; the others go without that right, since `play` can serve phones.
    local rights=()
    if [[ ${1:-} == restore ]]; then
        rights=("${MAY_READ[@]}")
    else
        as_pigtable test -x . || cd /
    fi
    as_pigtable "${rights[@]}" \
        env HOME=/var/lib/pigtable XDG_CONFIG_HOME=/etc XDG_DATA_HOME=/var/lib XDG_CACHE_HOME=/var/cache \
        XDG_RUNTIME_DIR=/var/cache/pigtable MESA_SHADER_CACHE_DIR=/var/cache/pigtable \
        SDL_VIDEODRIVER=kmsdrm "$PROGRAM" "$@"
}

# The games are closed to other accounts. The command still runs as whoever typed it, so that the files
# it writes are theirs, but with the right to read.
beside_the_service() {
    if ((EUID != 0)); then
        exec sudo "$0" "$@"
    fi
    exec setpriv --reuid "${SUDO_UID:-0}" --regid "${SUDO_GID:-0}" --init-groups "${MAY_READ[@]}" \
        env XDG_CONFIG_HOME=/etc XDG_DATA_HOME=/var/lib XDG_CACHE_HOME=/var/cache "$PROGRAM" "$@"
}

# Without sudo the appliance's settings cannot be read, and the user's own apply.
apart_from_the_service() {
    if [[ -r /etc/pigtable/config.toml ]]; then
        export XDG_CONFIG_HOME=/etc
    fi
    exec "$PROGRAM" "$@"
}

own_data=false
edits=false
reads=false
for word in "$@"; do
    case $word in
        -h | --help | --version | --sim | --data-dir | --data-dir=*) own_data=true ;;
        --players* | --delete) edits=true ;;
        --class | --class=* | --game | --game=* | --marathon | --marathon=*) reads=true ;;
    esac
done

if $own_data; then
    apart_from_the_service "$@"
fi
case ${1:-play}:$edits in
    play:* | calibrate:* | doctor:* | forget:* | restore:* | voice:* | classes:true | -*) in_place_of_the_service "$@" ;;
    history:* | stats:* | classes:* | misreads:* | backup:*) beside_the_service "$@" ;;
    *) if $reads || ((EUID == 0)); then beside_the_service "$@"; else apart_from_the_service "$@"; fi ;;
esac

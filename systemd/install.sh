#!/bin/bash
# Makes a Raspberry Pi boot to the table. Run it again to upgrade or to repair.
set -euo pipefail
umask 022

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
readonly SOURCE
readonly PREFIX=/opt/pigtable
readonly COMMAND=/usr/local/bin/pigtable
readonly CONFIG=/etc/pigtable/config.toml
readonly DATA=/var/lib/pigtable
readonly CACHE=/var/cache/pigtable
readonly UNIT=/etc/systemd/system/pigtable.service
readonly POLKIT_RULE=/etc/polkit-1/rules.d/50-pigtable.rules
readonly DESKTOP_MARK=$PREFIX/booted-to-desktop
# onnxruntime takes 25 MB, which a Pi of 512 MB cannot spare.
readonly LEAST_KB_FOR_FAST=700000
readonly APT_WAIT_SECONDS=300
readonly DEVICE_GROUPS=(video render input gpio audio)

# Every compiled library comes from apt: pip's numpy and OpenCV break picamera2, and pip's pygame has no
# console driver. apt's pygame does not bring the EGL libraries that its console driver loads.
readonly PACKAGES=(
    python3-venv python3-hatchling python3-numpy python3-opencv python3-pygame python3-gpiozero
    python3-babel python3-pil python3-platformdirs python3-reportlab python3-bidi python3-charset-normalizer
    python3-aiohttp python3-ifaddr python3-segno python3-av python3-odf python3-openpyxl
    python3-cachetools python3-cryptography python3-filelock python3-packaging python3-sdnotify
    python3-tqdm python3-fonttools python3-munkres # without munkres, fonttools brings SciPy
    libegl1 libgles2 libgl1 libgbm1 libgl1-mesa-dri fonts-droid-fallback espeak-ng
)
readonly SERVICE_PACKAGES=(dbus polkitd)
readonly PI_PACKAGES=(python3-picamera2 python3-lgpio)

action=install_pigtable
dry_run=false
with_service=true
fast=auto

usage() {
    cat <<EOF
usage: sudo systemd/install.sh [--dry-run] [--fast | --no-fast] [--no-service | --uninstall]

Installs or upgrades pigtable on Raspberry Pi OS Bookworm or Trixie, and makes it start at boot.
Saved games ($DATA) and settings ($CONFIG) are never changed or removed.

  --dry-run     print each step and change nothing (needs no sudo)
  --fast        install onnxruntime, which reads dice faster; the default on 64 bits with 1 GB of memory
  --no-fast     leave it out, as for a card that will move to a smaller Pi
  --no-service  install only the pigtable command, to run from the desktop
  --uninstall   remove the program and the service, and bring back the desktop if there was one
EOF
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

step() { echo "==> $*"; }

# Everything that changes the machine goes through here.
run() {
    if $dry_run; then
        echo "    ${*@Q}" | sed -E "s/'([[:alnum:]_./,:=@+-]+)'/\1/g"
    else
        "$@" || fail "'$*' failed; the reason is above. Put that right and run this again."
    fi
}

systemd_is_running() { [[ -d /run/systemd/system ]]; }

is_raspberry_pi() { grep -qs "Raspberry Pi" /proc/device-tree/model /proc/cpuinfo; }

check_system() {
    [[ -f $SOURCE/pyproject.toml ]] || fail "run this from a whole clone of pigtable."
    command -v apt-get >/dev/null || fail "this needs Raspberry Pi OS or Debian. Elsewhere, use 'make run'."
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $release == bookworm || $release == trixie ]] ||
        fail "this is '$release'. Write Raspberry Pi OS Bookworm or Trixie to the card."
    if $with_service; then
        command -v systemctl >/dev/null || fail "systemd is not installed. Use --no-service."
    fi
}

has_room_for_fast() {
    [[ $(getconf LONG_BIT) == 64 ]] &&
        (($(sed -n 's/^MemTotal: *\([0-9]*\).*/\1/p' /proc/meminfo) >= LEAST_KB_FOR_FAST))
}

# A newly written card may still be running its own first update. apt can wait for only one of its locks.
patient_apt() {
    local deadline=$((SECONDS + APT_WAIT_SECONDS)) errors
    until { errors=$(LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -q "$@" 2>&1 >&3); } 3>&1; do
        if [[ $errors != *"Could not get lock"* ]] || ((SECONDS > deadline)); then
            echo "$errors" >&2
            return 1
        fi
        echo "    Waiting for another update to finish"
        sleep 5
    done
    [[ -z $errors ]] || echo "$errors" >&2
}

install_packages() {
    step "Installing system packages"
    local wanted=("${PACKAGES[@]}") missing=() package
    if $with_service; then
        wanted+=("${SERVICE_PACKAGES[@]}")
    fi
    if is_raspberry_pi || [[ -f /etc/rpi-issue ]]; then
        wanted+=("${PI_PACKAGES[@]}")
    else
        echo "    This is not a Raspberry Pi, so these are left out: ${PI_PACKAGES[*]}"
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    if ((${#missing[@]})); then
        run patient_apt update
        run patient_apt install -y --no-install-recommends "${missing[@]}"
    fi
}

# The new version is built and tried beside the old one, which a failure or a power cut leaves working.
install_program() {
    local old new=$PREFIX/venv-a
    old=$(readlink "$PREFIX/venv" || true)
    if [[ $old == "$new" ]]; then
        new=$PREFIX/venv-b
    fi
    step "Installing pigtable into $new"
    local pip=("$new/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --no-deps)
    run /usr/bin/python3 -m venv --clear --system-site-packages "$new"
    run "${pip[@]}" --no-build-isolation --no-index "$SOURCE"
    # apt's gpiozero guesses the GPIO chip's number, and newer kernels have changed it.
    pip+=(--constraint "$SOURCE/constraints.txt" --only-binary :all:)
    run "${pip[@]}" gpiozero
    local smoke_test=("$new/bin/python" -I -m pigtable.doctor.smoke_test)
    if [[ $fast == true ]]; then
        run "${pip[@]}" onnxruntime
    elif [[ $fast == auto ]] && has_room_for_fast; then
        if ! (run "${pip[@]}" onnxruntime && run "${smoke_test[@]}") 2>/dev/null; then
            echo "    onnxruntime cannot be had or does not work here, so OpenCV will read the dice."
            run "$new/bin/pip" uninstall --quiet --yes onnxruntime
        fi
    fi
    run "${smoke_test[@]}"
    run sync
    if [[ -f $UNIT ]] && systemd_is_running; then
        run systemctl stop pigtable.service
    fi
    run ln -sfn "$new" "$PREFIX/venv"
    if [[ $old == "$PREFIX"/venv-[ab] ]]; then
        run rm -rf "$old"
    fi
}

add_user() {
    step "Setting up the user pigtable"
    local group
    for group in "${DEVICE_GROUPS[@]}" pigtable; do
        getent group "$group" >/dev/null || run groupadd --system "$group"
    done
    getent passwd pigtable >/dev/null ||
        run useradd --system --gid pigtable --home-dir "$DATA" --shell /usr/sbin/nologin pigtable
    run usermod --append --groups "$(IFS=, && echo "${DEVICE_GROUPS[*]}")" pigtable
}

# Names, the phones' secrets and a stream's password are for the service alone. So are files that an
# older release left open, or that were copied in from another machine.
close_folders() {
    local folders=("$DATA" "$CACHE" "${CONFIG%/*}")
    run mkdir -p "${folders[@]}"
    run chown -R -h pigtable:pigtable "${folders[@]}"
    run chmod -R go= "${folders[@]}"
}

install_service() {
    step "Installing the service"
    [[ -e $CONFIG ]] || run install -D -m 600 "$SOURCE/systemd/config.toml" "$CONFIG"
    close_folders
    run install -D -m 755 "$SOURCE/systemd/launcher.sh" "$COMMAND"
    run install -D -m 644 "$SOURCE/systemd/50-pigtable.rules" "$POLKIT_RULE"
    run install -D -m 644 "$SOURCE/systemd/pigtable.service" "$UNIT"
    run systemctl --quiet enable pigtable.service
    # A desktop would keep the screen to itself.
    if [[ -e /etc/systemd/system/display-manager.service && $(systemctl get-default) == graphical.target ]]; then
        step "Booting to the table in place of the desktop; --uninstall brings the desktop back"
        run touch "$DESKTOP_MARK"
        run systemctl --quiet set-default multi-user.target
    fi
    run sync
}

start_service() {
    if systemd_is_running; then
        run systemctl daemon-reload
    fi
    if ! systemd_is_running || systemctl --quiet is-active display-manager.service; then
        step "The table starts at the next boot: sudo reboot"
    else
        step "Starting the table. To check the camera and the buttons: sudo pigtable doctor"
        # Last, and without waiting: this ends a login on the first console, which may be running us.
        run systemctl --no-block restart pigtable.service
    fi
}

remove_service() {
    [[ -f $UNIT ]] || return 0
    step "Removing the service"
    if systemd_is_running; then
        run systemctl stop pigtable.service
    fi
    run systemctl --quiet disable pigtable.service
    if [[ -e $DESKTOP_MARK ]]; then
        run systemctl --quiet set-default graphical.target
        echo "    The desktop comes back at the next boot."
    fi
    run rm -f "$UNIT" "$POLKIT_RULE" "$DESKTOP_MARK"
    if systemd_is_running; then
        run systemctl daemon-reload
        run systemctl --no-block start getty@tty1.service
    fi
}

install_pigtable() {
    check_system
    install_packages
    install_program
    if $with_service; then
        add_user
        install_service
        start_service
    else
        remove_service
        run ln -sfn "$PREFIX/venv/bin/pigtable" "$COMMAND"
        step "To play, run: pigtable"
    fi
}

uninstall_pigtable() {
    remove_service
    step "Removing the program"
    run rm -rf "$PREFIX" "$COMMAND" "$CACHE"
    step "Kept: the games in $DATA, their user pigtable, $CONFIG and the system packages"
}

for flag in "$@"; do
    case $flag in
        --dry-run) dry_run=true ;;
        --fast) fast=true ;;
        --no-fast) fast=false ;;
        --no-service) with_service=false ;;
        --uninstall) action=uninstall_pigtable ;;
        -h | --help) usage && exit ;;
        *) fail "unknown option '$flag'. See 'systemd/install.sh --help'." ;;
    esac
done

if $dry_run; then
    echo "Dry run: nothing is changed."
elif ((EUID != 0)); then
    fail "this needs root. Run: sudo $0 $*"
fi
"$action"

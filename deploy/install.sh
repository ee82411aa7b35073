#!/usr/bin/env bash
# Install or upgrade Lapel on 64-bit Raspberry Pi OS. Memories and settings are kept.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd)
root=${LAPEL_INSTALL_ROOT:-} # a scratch folder, in tests
user=lapel-device
venv=$root/opt/lapel
boot_config=$root/boot/firmware/config.txt
unit=$root/etc/systemd/system/lapel.service
i2s=true

fail() {
    echo "$1" >&2
    exit 1
}

check_system() {
    [[ $(id -u) == 0 ]] || fail "The installer needs root. Run: sudo $0"
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release" | tr -d '"')
    [[ $release =~ ^(bookworm|trixie)$ && -f $boot_config ]] ||
        fail "This is not Raspberry Pi OS Trixie or Bookworm. Elsewhere, run: make setup"
    [[ $(dpkg --print-architecture) == arm64 ]] ||
        fail "Lapel needs a 64-bit system. Write Raspberry Pi OS Lite (64-bit) to the card."
}

install_packages() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        python3-venv python3-picamera2 python3-lgpio espeak-ng alsa-utils
}

make_user() {
    # logind empties /dev/shm of a person's files when they log out, but spares a system user's.
    # The timed unlock is such a file.
    id "$user" &>/dev/null ||
        useradd --system --user-group --home-dir /var/lib/lapel --shell /usr/sbin/nologin "$user"
    usermod --append --groups video,audio,gpio "$user"
    mkdir -p "$root"/{var/lib,var/cache,etc}/lapel
    chmod 700 "$root"/var/{lib,cache}/lapel
    chown "$user:" "$root"/var/{lib,cache}/lapel
    [[ -e $root/etc/lapel/environment ]] || install -m 600 "$here/environment" "$root/etc/lapel/"
}

stop_agent_until_exit() {
    if systemctl is-active --quiet lapel; then
        trap 'systemctl start lapel' EXIT
        systemctl stop lapel
    fi
}

install_lapel() {
    # picamera2 and lgpio come from apt, so the venv has to see the system's packages.
    "$root/usr/bin/python3" -m venv --system-site-packages "$venv"
    "$here/pins.sh" "$release" >"$venv/pins.txt"
    # Trixie keeps /tmp in memory, which is too small on a Zero 2 W.
    TMPDIR=/var/tmp "$venv/bin/python" -m pip install --no-cache-dir --only-binary :all: \
        --constraint "$venv/pins.txt" "$(dirname "$here")[voice,pi,ui]"
    install -D "$here/lapel-shell" "$root/usr/local/bin/lapel-shell"
}

enable_i2s() {
    local overlay=dtoverlay=googlevoicehat-soundcard
    # [all] ends whichever model's section the file finishes with.
    grep -q "^$overlay" "$boot_config" || printf '\n[all]\n%s\n' "$overlay" >>"$boot_config"
    [[ -e $root/etc/asound.conf ]] || install -m 644 "$here/asound.conf" "$root/etc/"
}

keep_swap_off_the_card() {
    if [[ $release == trixie ]]; then
        mkdir -p "$root/etc/rpi/swap.conf.d"
        printf '[Main]\nMechanism=zram\n' >"$root/etc/rpi/swap.conf.d/90-lapel.conf"
    fi
    if systemctl is-enabled --quiet dphys-swapfile 2>/dev/null; then
        systemctl disable dphys-swapfile
    fi
}

install_service() {
    local first=true
    [[ ! -e $unit ]] || first=false
    install -D -m 644 "$here/lapel.service" "$unit"
    systemctl daemon-reload
    # An upgrade must not switch on a recorder that its owner has switched off.
    if $first; then systemctl enable lapel; fi
}

case "$*" in
"") ;;
--no-i2s) i2s=false ;;
*) fail "Usage: sudo $0 [--no-i2s]" ;;
esac

check_system
install_packages
make_user
stop_agent_until_exit
install_lapel
if $i2s; then enable_i2s; fi
keep_swap_off_the_card
install_service
# Now, so that no model is converted beside a running agent on a small board.
"$root/usr/local/bin/lapel-shell" lapel models fetch ||
    echo "Some models are missing. When online, run: sudo lapel-shell lapel models fetch" >&2
"$root/usr/local/bin/lapel-shell" lapel doctor ||
    echo "lapel doctor found something to mend. The I2S parts appear only after a reboot." >&2
echo "Lapel is installed. After a first install, reboot: it then records whenever the Pi is on."
echo "To use its commands, run: sudo lapel-shell"

#!/bin/sh
# Makes sure that a tool is there: on Debian and Ubuntu by installing it, elsewhere by saying what to install.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

lack() {
    echo "please install: $*" >&2
    exit 1
}

# Whether the first version, as in 1.63.0, is at least the second.
is_at_least() { [ "$(printf '%s\n%s\n' "$1" "$2" | sort -t . -k 1,1n -k 2,2n | head -n 1)" = "$2" ]; }

install() {
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    has apt-get || lack "$@"
    # Without a terminal, sudo cannot ask for a password.
    [ -z "$sudo" ] || { has sudo && { sudo -n true 2>/dev/null || sudo -v; }; } || lack "$* (as root: apt-get install $*)"
    echo "installing $*" >&2
    # Under `make -j` two targets may get here at once, and apt refuses the second: they queue on this file.
    flock "$0" $sudo apt-get update -qq
    flock "$0" $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

case $1 in
rust)
    has cc || install build-essential
    least=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$(dirname "$0")/../Cargo.toml")
    has_rust() { has cargo && is_at_least "$(cargo --version 2>/dev/null | cut -d ' ' -f 2)" "$least"; }
    if ! has_rust; then
        ! has rustup || lack "Rust $least or later (rustup update stable)"
        has curl || install curl ca-certificates
        echo "installing Rust with rustup, into ~/.cargo" >&2
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | RUSTUP_INIT_SKIP_PATH_CHECK=yes sh -s -- -y --no-modify-path
        PATH=$HOME/.cargo/bin:$PATH
        has_rust || lack "Rust $least or later (https://rustup.rs)"
    fi
    ;;
python)
    python=${PYTHON:-python3} least=${2:-3.9}
    "$python" -c 'import ensurepip' 2>/dev/null || install python3 python3-venv
    is_at_least "$("$python" -c 'import platform; print(platform.python_version())')" "$least" ||
        lack "Python $least or later, and name it as in PYTHON=python$least"
    ;;
npm)
    has npm || install nodejs npm
    is_at_least "$(node --version | tr -d v)" 18.18 || lack "Node.js 18.18 or later (https://nodejs.org)"
    ;;
chromium) [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome || install chromium ;;
firefox) has firefox || install firefox-esr ;;
webkit) { has WebKitWebDriver && has xvfb-run; } || install webkit2gtk-driver xvfb xauth ;;
rsync) has rsync || install rsync ;;
slurm) { has slurmctld && has munged && has ip; } || install slurm-wlm munge iproute2 ;;
pdflatex) has pdflatex || install texlive-latex-base ;;
*)
    echo "usage: need.sh rust|python [VERSION]|npm|chromium|firefox|webkit|rsync|slurm|pdflatex" >&2
    exit 2
    ;;
esac

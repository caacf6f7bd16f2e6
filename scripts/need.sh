#!/bin/sh
# Makes sure that a tool is there: on Debian and Ubuntu by installing it, elsewhere by saying what to install.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

install() {
    if ! has apt-get; then
        echo "please install: $*" >&2
        exit 1
    fi
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    echo "installing $*" >&2
    # Under `make -j` two targets may get here at once, and apt refuses the second: they queue on this file.
    flock "$0" $sudo apt-get update -qq
    flock "$0" $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

case $1 in
rust)
    has cc || install build-essential
    if ! has cargo; then
        has curl || install curl ca-certificates
        echo "installing Rust with rustup, into ~/.cargo" >&2
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
    fi
    ;;
python) "${PYTHON:-python3}" -c 'import ensurepip' 2>/dev/null || install python3 python3-venv ;;
npm) has npm || install nodejs npm ;;
chromium) [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome || install chromium ;;
firefox) has firefox || install firefox-esr ;;
webkit) { has WebKitWebDriver && has xvfb-run; } || install webkit2gtk-driver xvfb xauth ;;
rsync) has rsync || install rsync ;;
pdflatex) has pdflatex || install texlive-latex-base ;;
*)
    echo "usage: need.sh rust|python|npm|chromium|firefox|webkit|rsync|pdflatex" >&2
    exit 2
    ;;
esac

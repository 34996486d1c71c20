# shellcheck shell=bash
# What from-deb and from-clone share: a clean Debian root in $root, with an ordinary user. A failure leaves it there.

checkout=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
cache=${REINS_CI_CACHE:-${XDG_CACHE_HOME:-${HOME:-/root}/.cache}/reins-ci}

in_root() {
    "$checkout/.ci/in-root" "$root" "$@"
}

apt_get() {
    in_root env DEBIAN_FRONTEND=noninteractive apt-get -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 "$@" >/dev/null
}

make_clean_root() {
    "$checkout/packaging/install-packages" python3 xvfb x11-utils
    "$checkout/.ci/make-root" "$1" "$cache/clean-$1"
    root=$cache/${0##*/}-$1
    rm -rf "$root"
    cp -a "$cache/clean-$1" "$root"
    in_root useradd --create-home user
    apt_get update
}

# Runs the named tests of installed.py as the user, with the programs of this prefix.
test_as_user() {
    local command=("$checkout/.ci/in-root" "$root" --chdir /home/user
        setpriv --reuid user --regid user --init-groups --inh-caps -all --ambient-caps -all --pdeathsig keep
        --reset-env env LANG=C.UTF-8 "PATH=$1/bin:/usr/bin" XDG_DATA_DIRS=/usr/local/share:/usr/share)
    REINS_AS_USER=${command[*]@Q} python3 -B "$checkout/tests/package/installed.py" "${@:2}"
}

test_manuals() {
    apt_get install man-db bash-completion zsh fish
    test_as_user "$1" Manuals
}

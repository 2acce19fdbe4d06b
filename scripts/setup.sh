# shellcheck shell=bash
# What the scripts share: the packages, and functions that install what is missing and build.
# They write only to stderr, never read stdin, and are safe when several scripts start at once.

ROOT=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
TOOLS=$ROOT/build/tools # programs that the distribution lacks
PATH=$TOOLS/node/bin:$TOOLS/node/node_modules/.bin:$PATH:$TOOLS/ruff/bin

BUILD_PACKAGES=(
    build-essential cmake ninja-build pkg-config
    libcurl4-openssl-dev libjansson-dev libpcre2-dev libsqlite3-dev libssl-dev libutf8proc-dev
    libcmark-gfm-dev libcmark-gfm-extensions-dev libmicrohttpd-dev libstemmer-dev libxml2-dev
    libseccomp-dev libuchardet-dev libyajl-dev libbtparse-dev libzip-dev
    libjs-katex # the reading room typesets formulas with it
    ca-certificates # libcurl only recommends it, yet nearly every source is read over HTTPS
    # MuPDF, and what its static library links
    libmupdf-dev libfreetype-dev libgumbo-dev libharfbuzz-dev libjbig2dec0-dev libjpeg-dev
    libmujs-dev libopenjp2-7-dev zlib1g-dev
)
BREW_PACKAGES=(
    cmake ninja pkgconf curl jansson pcre2 sqlite openssl@3 utf8proc cmark-gfm libmicrohttpd snowball
    libxml2 uchardet yajl btparse libzip mupdf gumbo-parser zlib
)
TEST_PACKAGES=(
    libcmocka-dev python3-jsonschema openssl python3-pytest python3-pytest-xdist python3-reportlab qpdf
    pandoc texlive-base groff-base zsh tesseract-ocr poppler-utils chromium
)
# shellcheck disable=SC2034 # scripts/test-typeset uses it
TYPESET_PACKAGES=(
    texlive-latex-recommended texlive-latex-extra texlive-fonts-recommended texlive-luatex
    texlive-science texlive-publishers texlive-plain-generic lmodern libreoffice-writer
)
DEB_PACKAGES=(dpkg-dev file) # CPack works out the package's dependencies with these
LINT_PACKAGES=(clang-format clang-tidy git libcmocka-dev mypy shellcheck)
OLDEST_NODE=22 # for the MCP conformance suite

say() {
    printf 'lectern: %s\n' "$*" >&2
}

die() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || die "$* failed:"$'\n'"$output"
}

# exclusively FOLDER COMMAND...: runs a command while no other script does so for that folder.
exclusively() {
    mkdir -p "$1"
    (
        if has flock; then flock 9; fi
        "${@:2}" 9<&-
    ) 9<"$1"
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_missing_packages() {
    local known package missing=()
    known=$(dpkg-query --show --showformat ' ${Package}=${db:Status-Status} ' "$@" 2>/dev/null) || :
    for package; do
        [[ $known == *" $package=installed "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || has sudo || die "as root, run: apt-get install ${missing[*]}"
    say "installing ${missing[*]}"
    # One broken source fails the update, yet the others may well have all that we need.
    as_root apt-get update -qq </dev/null >&2 || say "going on with the package lists as they are"
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# Without apt, the packages are the user's to install, and CMake names any that is missing.
need_packages() {
    if has apt-get; then exclusively "$ROOT/scripts" install_missing_packages "$@"; fi
}

# Homebrew keeps the libraries that macOS also has off the usual paths.
need_brew_packages() {
    local prefix package missing=()
    prefix=$(brew --prefix)
    for package in "${BREW_PACKAGES[@]}"; do
        [[ -d $prefix/opt/$package ]] || missing+=("$package")
        CMAKE_PREFIX_PATH=$prefix/opt/$package:${CMAKE_PREFIX_PATH:-$prefix}
    done
    export CMAKE_PREFIX_PATH
    ((${#missing[@]})) || return 0
    say "installing ${missing[*]}"
    quietly brew install "${missing[@]}"
}

need_to_build() {
    if [[ $OSTYPE == darwin* ]]; then
        has brew || die "install Homebrew first: https://brew.sh"
        need_brew_packages
    else
        need_packages "${BUILD_PACKAGES[@]}"
    fi
}

need_to_package() {
    need_packages "${BUILD_PACKAGES[@]}" "${DEB_PACKAGES[@]}"
}

need_to_test() {
    need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    exclusively "$TOOLS" install_node
    exclusively "$TOOLS" install_node_modules tests/mcp-client
    exclusively "$TOOLS" install_node_modules tests/conformance
    exclusively "$TOOLS" install_node_modules tests/browser
}

need_to_lint() {
    need_packages "${BUILD_PACKAGES[@]}" "${LINT_PACKAGES[@]}"
    exclusively "$TOOLS" install_ruff
    exclusively "$TOOLS" install_node
    exclusively "$TOOLS" install_node_modules tests/browser
}

install_node() {
    has npm || need_packages nodejs npm
    has node && (($(node -p 'parseInt(process.versions.node)') >= OLDEST_NODE)) && return
    say "installing a newer Node.js in $TOOLS"
    has micromamba &&
        (quietly micromamba create -y -p "$TOOLS/node" -c conda-forge "nodejs=$OLDEST_NODE") &&
        return
    quietly npm install --prefix "$TOOLS/node" "node@$OLDEST_NODE"
}

install_node_modules() {
    local folder=$ROOT/$1
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] && return
    say "installing the packages of $1"
    quietly npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund
}

install_ruff() {
    has ruff && return
    say "installing ruff in $TOOLS"
    if has micromamba; then
        quietly micromamba create -y -p "$TOOLS/ruff" -c conda-forge ruff
    else
        need_packages python3-venv
        quietly /usr/bin/python3 -m venv "$TOOLS/venv"
        "$TOOLS/venv/bin/pip" install --quiet --target "$TOOLS/ruff" ruff </dev/null >&2 ||
            die "cannot install ruff; put it on PATH: https://docs.astral.sh/ruff/installation/"
    fi
}

is_configured() {
    [[ -f $1/CMakeCache.txt && (-f $1/build.ninja || -f $1/Makefile) ]]
}

# configure FOLDER NAME=VALUE...: gives a build folder these CMake settings, and keeps its others.
configure() {
    local folder=$1 setting options=()
    is_configured "$folder" || options+=(--no-warn-unused-cli)
    [[ -f $folder/CMakeCache.txt ]] || options+=(-G Ninja)
    for setting in "${@:2}"; do
        grep -qsx -- "${setting%%=*}:[A-Z]*=${setting#*=}" "$folder/CMakeCache.txt" ||
            options+=("-D$setting")
    done
    if ((${#options[@]})); then quietly cmake -S "$ROOT" -B "$folder" "${options[@]}"; fi
}

# build FOLDER [TARGET...]: brings the targets, or else everything, up to date.
build() {
    quietly cmake --build "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" ${2:+--target} "${@:2}"
}

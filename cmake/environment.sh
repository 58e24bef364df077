# Sourced by ./sonde and ./check: provides the toolchain and a build function.
# The environment is named after environment.yml's content, so clones share it and a change makes a new one.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sonde
prefix=$cache/env-$(sha256sum <"$root/environment.yml" | cut -c1-12)

create_environment() {
    local tool
    tool=$(type -P micromamba mamba conda | head -n 1) || true
    tool=${tool:-${MAMBA_EXE:-${CONDA_EXE:-}}}
    if [[ -z $tool ]]; then
        echo "Sonde needs micromamba, mamba or conda to fetch its compiler and libraries." >&2
        echo "Get micromamba from https://mamba.readthedocs.io, then run this again." >&2
        exit 1
    fi
    echo "Creating the build environment in $prefix (once, about 6 GB)..." >&2
    rm -rf "$prefix"
    "$tool" env create --yes --quiet --prefix "$prefix" --file "$root/environment.yml" >&2
    touch "$prefix/.complete"
}

# Builds the named targets, saying nothing when they are up to date.
build() (
    export PATH=$prefix/bin:$PATH CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
    export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    mkdir -p "$root/build"
    exec 9>"$root/build/.lock"
    flock 9
    if [[ ! -f $root/build/build.ninja ]] || ! grep -qsF "=$prefix" "$root/build/CMakeCache.txt"; then
        echo "Building Sonde (the first time takes several minutes)..." >&2
        cmake --fresh -S "$root" -B "$root/build" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$prefix" \
            -DCMAKE_C_COMPILER="$prefix/bin/gcc" -DCMAKE_CXX_COMPILER="$prefix/bin/g++" >&2
    fi
    ninja -C "$root/build" -j "$(nproc)" --quiet "$@" >&2
)

[[ -f $prefix/.complete ]] || create_environment

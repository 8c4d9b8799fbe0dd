# Windows on x86-64: conda-forge's Python under Wine. It needs micromamba on the PATH.
# shellcheck shell=bash disable=SC2034,SC2154
packages=(wine wine64 clang gcc-mingw-w64-x86-64-win32)
export WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="

set_up() {
    micromamba create --yes --prefix "$PWD/python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11
    export WINEPREFIX=$PWD/wine
    wine winecfg -v win10
    wineserver --wait
}

configure() {
    # Clang, because the AVX2 kernels are off under GCC for Windows.
    compiler="clang --target=x86_64-w64-mingw32 -DMS_WIN64 -I$platform/python/include"
    linker="x86_64-w64-mingw32-gcc-win32 -static-libgcc"
    suffix=.pyd
    # NumPy 2 calls functions that Wine 8 lacks. pytest needs colorama here, but pip reads markers as if for Linux.
    pip_options=(--python-version 3.11 --platform win_amd64 "numpy<2" colorama)
    build_options=(--library-dirs "$platform/python" --libraries python311)
}

start() {
    export WINEPREFIX=$platform/wine POKEREVAL_EMULATOR=wine PYTHONPATH="Z:$lib;Z:$site"
    ! grep -qw avx2 /proc/cpuinfo || export POKEREVAL_EXPECTED_KERNEL=avx2
    [[ ${POKEREVAL_SHARED:-} != /* ]] || POKEREVAL_SHARED=Z:$POKEREVAL_SHARED
    # Under Wine, Python can't start with a file for a standard stream.
    [ ! -f /dev/stdin ] || exec < <(cat)
    { wine "$platform/python/python.exe" "$@" 2>&1 >&3 3>&- | cat >&2; } 3>&1 | cat
}

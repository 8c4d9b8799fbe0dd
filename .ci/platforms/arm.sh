# Linux on aarch64: Debian's own Python under qemu. COMPILER is gcc, the default, or clang.
# shellcheck shell=bash disable=SC2034,SC2154
packages=(qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
linker=aarch64-linux-gnu-gcc
case ${COMPILER:-gcc} in
    gcc) compiler=$linker ;;
    clang) compiler="clang --target=aarch64-linux-gnu" packages+=(clang) ;;
    *) echo "COMPILER must be gcc or clang" >&2; exit 2 ;;
esac

set_up() {
    # A private apt state leaves the machine's own packages and architectures alone.
    local apt=(apt-get -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=true
        -o Dir::State="$PWD/apt" -o Dir::State::status="$PWD/apt/status" -o Dir::Cache="$PWD/apt")
    mkdir -p apt/{lists,archives}/partial
    touch apt/status
    "${apt[@]}" update
    "${apt[@]}" install --yes --download-only --no-install-recommends python3 libpython3-dev libstdc++6
    for package in apt/archives/*.deb; do dpkg-deb --extract "$package" .; done
    rm -r apt
    [ -e lib ] || ln -s usr/lib lib

    # Python takes this script for sys.executable, so its subprocesses are emulated too. The CPU is a plain ARMv8.0.
    cat >usr/bin/python <<END
#!/bin/sh
exec qemu-aarch64 -cpu cortex-a72 -L "$PWD" -0 "\$0" "$PWD/usr/bin/python3" "\$@"
END
    chmod +x usr/bin/python
}

configure() {
    local python
    python=$(readlink "$platform/usr/bin/python3")
    suffix=.so
    pip_options=(--python-version "${python#python}" --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64)
    compiler+=" -I$platform/usr/include/$python -idirafter $platform/usr/include"
    build_options=()
}

start() {
    export POKEREVAL_EXPECTED_KERNEL=neon
    POKEREVAL_EMULATOR=qemu PYTHONPATH=$lib:$site${PYTHONPATH:+:$PYTHONPATH} exec "$platform/usr/bin/python" "$@"
}

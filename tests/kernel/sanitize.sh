#!/bin/sh
# Builds the kernel with ASan and UBSan in a temporary folder, and runs its tests on that build.
# It needs GCC, cmake, and a Python with nanobind, pytest and mswp's dependencies.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
python=$(command -v "${PYTHON:-python}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake -S "$root/mswp/kernel" -B "$work/build" -DMSWP_SANITIZE=ON -DCMAKE_BUILD_TYPE=None \
    -DPython_EXECUTABLE="$python" >/dev/null
cmake --build "$work/build" --parallel "$(getconf _NPROCESSORS_ONLN)" >/dev/null

# A copy of the package, ahead of any that is installed.
mkdir "$work/site"
cp -R "$root/mswp" "$work/site/"
rm -f "$work"/site/mswp/kernel/_native*.so
cp "$work"/build/_native*.so "$work/site/mswp/kernel/"
cd "$work/site"

# ASan must load first, and finds C++ exceptions only if their library is there already.
# Python never frees everything, so leaks are not reported.
preload="$("${CXX:-c++}" -print-file-name=libasan.so) $("${CXX:-c++}" -print-file-name=libstdc++.so)"
unset MSWP_NO_KERNEL
LD_PRELOAD=$preload ASAN_OPTIONS=detect_leaks=0:malloc_context_size=4 "$python" -c '
import os, sys, pytest
from mswp.kernel import _native
assert os.path.samefile(os.path.dirname(_native.__file__), "mswp/kernel"), _native.__file__
sys.exit(pytest.main(sys.argv[1:]))
' -q --capture=sys -p no:cacheprovider "$root/tests/kernel" "$root/tests/generator/test_prover.py" "$@"

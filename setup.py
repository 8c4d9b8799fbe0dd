"""Build the extension: generate its tables, translate the Cython and compile. The metadata is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent))

from tables import c_source

NATIVE = Path("src/pokereval/_native")
GCC_AND_CLANG_FLAGS = [
    "-O1" if "-fsanitize" in os.environ.get("CFLAGS", "") else "-O3",  # halves the time of a sanitized build
    "-g0",
    "-ffp-contract=off",  # without fused multiply-adds, sums round alike on every CPU
    "-fno-wrapv",  # these two undo flags of Python's that slow the kernels' loops by a fifth
    "-fstrict-overflow",
]


class BuildWithTables(build_ext):
    def build_extension(self, extension: Extension) -> None:
        generated = Path(self.build_temp, "tables.c")
        generated.parent.mkdir(parents=True, exist_ok=True)
        generated.write_text(c_source.render())
        extension.sources.append(str(generated))
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args += GCC_AND_CLANG_FLAGS
        super().build_extension(extension)


core = Extension(
    "pokereval._core",
    ["src/pokereval/_core.pyx", *(path.as_posix() for path in sorted(NATIVE.rglob("*.c")))],
    include_dirs=[str(NATIVE)],
    depends=[path.as_posix() for path in (*NATIVE.rglob("*.h"), *Path("tables").glob("*.*"))],
)
setup(ext_modules=cythonize(core, build_dir="build", include_path=["src"]), cmdclass={"build_ext": BuildWithTables})

"""Builds the Cython extensions. RAPIDGRAM_CHECKED=1 turns bounds checks on."""

import os
import runpy
import shutil
from pathlib import Path

import Cython
from Cython.Build import cythonize
from Cython.Compiler import Options
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("RAPIDGRAM_CHECKED") == "1"
BUILD = Path("build", "checked") if CHECKED else Path("build")
GENERATED = BUILD / "generated"
KERNELS = Path("src", "rapidgram", "_kernels")
INTRINSICS = KERNELS / "base" / "intrinsics.h"
RUNTIME = "rapidgram._kernels._runtime"  # One copy of Cython's memoryview code for all modules.

# A memoryview is passed by value, with room for this many dimensions: 112 bytes rather than 208.
Options.buffer_max_dims = 4


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        # No fused multiply-add, since scores must match other packages to the last bit. No strict
        # aliasing, since scratch arrays are read as structs. No traps, or a loop that divides only
        # if it may would not be vectorised.
        careful = ["-ffp-contract=off", "-fno-strict-aliasing", "-fno-trapping-math"]
        msvc = self.compiler.compiler_type == "msvc"
        # Unaligned, a function's speed moves by several percent with the code that lies before it.
        level = ["-O1", "-g1"] if CHECKED else ["-O3", "-g0", "-falign-functions=64"]
        flags = ["/O2", "/fp:strict"] if msvc else [*level, *careful]
        traits = runpy.run_path("tools/unicode_traits.py")["write_header"](GENERATED)
        for extension in self.extensions:
            extension.extra_compile_args = flags
            extension.include_dirs += [str(INTRINSICS.parent), str(traits.parent)]
            extension.depends += [str(INTRINSICS), str(traits)]
            extension.define_macros += [("RAPIDGRAM_CHECKED", "1")] if CHECKED else []
        super().build_extensions()


def lasting_includes() -> str:
    """Pip installs Cython anew for each build, and new .pxd files would put all out of date."""
    folder = BUILD / f"cython-{Cython.__version__}"
    if not folder.exists():
        shutil.copytree(Path(Cython.__file__).with_name("Includes"), folder)
    return str(folder)


setup(
    cmdclass={"build_ext": BuildKernels},
    options={
        "build": {"build_base": str(BUILD)},
        "build_ext": {"parallel": os.process_cpu_count()},
    },
    ext_modules=cythonize(
        [Extension("*", ["src/**/*.pyx"]), Extension(RUNTIME, [str(KERNELS / "_runtime.c")])],
        build_dir=str(GENERATED),
        include_path=[".", lasting_includes()],
        shared_utility_qualified_name=RUNTIME,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    ),
)

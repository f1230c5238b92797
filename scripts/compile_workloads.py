#!/usr/bin/env python3
"""Makes each workloads/NAME.sass from NAME.cu, so that it runs with no CUDA toolkit.

Usage: compile_workloads.py TOOLKIT_BIN_FOLDER
"""
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

WORKLOADS = Path(__file__).resolve().parent.parent / "workloads"
TARGET = "sm_75"  # which every later GPU has all the instructions of


def matmul(tile: int, block: str, inputs: str = "f32") -> list[str]:
    n, depth = 512, 128
    matrix = f"{inputs}[{n * depth}]=random"
    return [f"{n // tile},{n // tile}", block, matrix, matrix, f"f32[{n * n}]", str(n), str(depth)]


def reduction(values_per_block: int) -> list[str]:
    return [str(2**18 // values_per_block), "256", f"u32[{2**18}]=random(0,1000)", "u32[1]"]


MILLION = 2**20
SQUARE = [f"f32[{MILLION}]=random", f"f32[{MILLION}]", "1024"]
CENTRES = "0.2,0.2,0.3,0.5,0.15,0.7,0.8,0.25,0.2,0.15,0.55,0.8,0.5,0.5,0.3,0.85,0.6,0.7,0.3,0.85,0.4,0.65,0.8,0.6"

# The grid, the block and the arguments of the launch that each program makes at its default size.
LAUNCHES = {
    "bfs": ["64", "256", "u32[16384]=random(0,4096)", f"u32[{64 * 4096}]"],
    "hash": ["1024", "128", "12345", f"u64[{2**17}]"],
    "hello": ["1", "5"],
    "histogram": ["512", "256", f"u8[{4 * MILLION}]=random", "u32[256]"],
    "lattice-boltzmann": ["8192", "64", f"f32[{19 * 2**19}]=random(1,2)", f"u8[{2**19}]", str(2**19)],
    "mandelbrot": ["24,48", "16,8", f"i32[{384**2}]", "384", str(3 / 384)],
    "matmul-coalesced": matmul(16, "16,16"),
    "matmul-naive": matmul(16, "16,16"),
    "matmul-registers": matmul(64, "16,16"),
    "matmul-shared": matmul(16, "16,16"),
    "matmul-tensor": matmul(64, "128", "f16"),
    "md5": ["816", "128", "1", "2", "3", "u32[2]"],
    "n-body": ["7,56", "256", f"f32[{4 * 1792}]=random", f"f32[{3 * 1792}]"],
    "n-body-tiles": ["20,20", "256", f"f32[{4 * 5120}]=random", f"f32[{3 * 5120}]"],
    "ray-tracer": ["20,40", "16,8", f"f32[24]={CENTRES}", f"f32[{320**2}]", "320", str(1 / 320)],
    "reduce-divergent": reduction(256),
    "reduce-shared": reduction(256),
    "reduce-shuffle": reduction(1024),
    "scan": ["1024", "256", f"u32[{MILLION}]=random(0,1000)", f"u32[{MILLION}]", "u64[1024]", "u32[1]"],
    "stencil": ["32,128", "32,8", *SQUARE],
    "transpose": ["32,32", "32,8", *SQUARE],
    "transpose-naive": ["32,32", "32,8", *SQUARE],
    "vector-add": ["8192", "256", *[f"f32[{2 * MILLION}]=random"] * 2, f"f32[{2 * MILLION}]", str(2 * MILLION)],
}

INSTRUCTION = re.compile(r"/\*\w+\*/ (.*?) ?; /\* \w+ \*/ /\* (\w+) \*/")


def control_bits(high_word: int) -> str:
    def field(first: int, count: int) -> int:
        return high_word >> (first - 64) & (1 << count) - 1

    waits = "".join(str(i) if field(116 + i, 1) else "-" for i in range(6))
    write, read = ("012345--"[field(first, 3)] for first in (110, 113))
    return f"[B{waits}:R{read}:W{write}:{'Y-'[field(109, 1)]}:S{field(105, 4):02}]"


def compacted(disassembly: str) -> Iterator[str]:
    """Keeps the code and its data, with control bits in the place of encodings."""
    keeps = False
    # Of an inlined function's line and its callers', the first that is not in the toolkit's headers.
    disassembly = re.sub(r'.*//## File "[^"]*/include/[^"]*", line \d+ inlined at .*\n', "", disassembly)
    disassembly = re.sub(r"(//## File .*?) inlined at .*\n(\s*//## File .*\n)*", r"\1\n", disassembly)
    for line in re.sub(r"\*/\s+/\* 0x", "*/ /* 0x", disassembly).splitlines():
        line = " ".join(line.split())
        if line.startswith(".section "):
            keeps = bool(re.match(r"\.section \.(text|nv\.global|nv\.constant[1-9])", line))
            line = line.split(",")[0]
        if not keeps:
            continue
        if instruction := INSTRUCTION.fullmatch(line):
            if "NAN" in line:
                sys.exit(f"the text of a NaN does not give its bits: {line}")
            yield f"{control_bits(int(instruction[2], 16))} {instruction[1]}"
        elif line.startswith("//## File"):
            yield re.sub(r'"[^"]*/', '"', line)
        elif re.match(r"\.section |\.zero |/\*|\$\S*:|\.L_x\S*:", line):
            yield re.sub(r"^/\*\w+\*/ ", "", line)


def compile_workload(tools: Path, source: Path, cubin: Path) -> str:
    def run(tool: str, *arguments: object) -> str:
        return subprocess.check_output([tools / tool, *map(str, arguments)], text=True)

    run("nvcc", "-cubin", "-O3", f"-arch={TARGET}", "-lineinfo", source, "-o", cubin)
    release = re.findall(r"release ([\d.]+)", run("nvcc", "--version"))[0]
    usage = dict(re.findall(r"(REG|STACK|SHARED):(\d+)", run("cuobjdump", "-res-usage", cubin)))
    grid, block, *arguments = LAUNCHES[source.stem]
    lines = [
        source.read_text().splitlines()[0],
        f"// Made from {source.name} by scripts/{Path(__file__).name}, with CUDA {release}.",
        f".target {TARGET}",
        f".grid {grid}",
        f".block {block}",
        f".registers {usage['REG']}",
        f".shared {usage['SHARED']}",
        f".stack {usage['STACK']}",
        *(f".arg {argument}" for argument in arguments),
        *compacted(run("nvdisasm", "-hex", "-gi", cubin)),
    ]
    # What pads the end of the code is never run.
    return re.sub(r"(\[\S+\] NOP\n)+(?=\.L_x\S*:\n(\.section|\Z))", "", "\n".join(lines) + "\n")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for source in sorted(WORKLOADS.glob("*.cu")):
            source.with_suffix(".sass").write_text(compile_workload(Path(sys.argv[1]), source, Path(folder, "cubin")))


if __name__ == "__main__":
    main()

# GA10x's SM at a much higher clock, with a very large L2.
extends: arch/ga10x
architecture: Ada Lovelace
gpu: {compute_capability: 8.9, block_launch_cycles: 350, blocks_per_cycle: 0.75}
sm: {max_blocks: 24}
pipes:
  rt: {lanes: 8}
l1: {latency: 34}
interconnect: {clock_mhz: 2490}
l2: {clock_mhz: 2490, latency: 160, bytes_per_cycle: 50}
dram: {latency_ns: 108}
power: {reference_mhz: 2505, sm_watts: 0.26, watts_per_gbs: 0.05, fma_pj: 12.4, dram_pj_per_byte: 134}
sources:
  gpu, sm: CUDA C++ Programming Guide, technical specifications
  pipes.rt: estimate, twice Ampere's rate
  interconnect, l2: estimate
  l1.latency, l2.latency, dram.latency_ns: RRZE-HPC/gpu-benches, gpu-latency (L40 takes 34, 274 and 623 cycles)
  l2.bytes_per_cycle: RRZE-HPC/gpu-benches, gpu-cache (5700 GB/s)
  power: fitted to RRZE-HPC/gpu-benches, gpu-roofline
  gpu.block_launch_cycles: RRZE-HPC/gpu-benches, gpu-stream (L40)
  gpu.blocks_per_cycle: RRZE-HPC/gpu-benches, gpu-small-kernels (L40)

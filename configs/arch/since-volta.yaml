# What Volta and all later generations share, pipes apart.
extends: arch/common
gpu: {kernel_launch_us: 2}
sm: {reconvergence: independent, cross_pipe_cycles: 1, branch_cycles: 9, barrier_cycles: 22, wide_multiply_cycles: 2}
registers: {banks: 2, reads_per_cycle: 1}
lsu: {queue_depth: 5, lanes: 16}
l1: {ways: 16, tag_banks: 4, misses_in_flight: 512}
dram: {min_access_bytes: 64}
sources:
  sm, l1, dram: estimate
  registers, lsu: Huerta et al., arXiv 2503.20481
  gpu: RRZE-HPC/gpu-benches, gpu-small-kernels (1.6 to 2.5 us on L40, A40 and H200)
  l1.tag_banks: RRZE-HPC/gpu-benches, gpu-strides
  sm.barrier_cycles: estimate, after Zhang et al., arXiv 2004.05371
  sm.wide_multiply_cycles: fitted to HeCBench's secp256k1, where four boards give 2.0
  sm.branch_cycles: fitted to HeCBench's adam and eigenvalue; Nsight Compute's sample reports add 4 to 8 cycles to the compiler's 5

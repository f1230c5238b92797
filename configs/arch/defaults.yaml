# What a GPU's file may leave out, even if it extends nothing.
gpu: {base_clock_mhz: 0, profiled_launch_cycles: 2000, integrated: false, host_latency_ns: 1000}
sm: {wide_multiply_cycles: 0}
shared: {bank_bytes: 4}
l1: {store_merge_cycles: 16}
fetch: {instruction_kib: 32, prefetch_lines: 6, constant_kib: 2, l15_kib: 128, l15_latency: 60, l15_shared_by: 12, l15_bytes_per_cycle: 16,
        preload_kib: 32, preloads_parameters: false}
l2: {base_clock_mhz: 0, miss_cycles: 0, float_atomic_cycles: 3, atomic_sector_cycles: 1, fp64_atomic_sector_cycles: 2,
     fills_partial_sectors: false, dirty_ways: 8, profiler_kib: 2300}
dram: {queue_depth: 64, row_bytes: 2048, activate_ns: 15.4, row_hold_ns: 30.2, precharge_ns: 15.4, write_recovery_ns: 15.4,
       row_idle_ns: 60, refresh_ns: 60, refresh_interval_ns: 1900, check_bytes: 0}
sources:
  gpu, sm, l1, fetch, l2, dram: estimate
  shared: CUDA C++ Programming Guide, compute capabilities
  fetch.constant_kib, fetch.l15_kib, fetch.l15_latency: Jia et al., arXiv 1804.06826, table 3.1 (V100)
  fetch.prefetch_lines: fitted to HeCBench's ntt and myocyte; Huerta et al., arXiv 2503.20481, take 8
  l2.float_atomic_cycles, l2.atomic_sector_cycles, l2.fp64_atomic_sector_cycles: fitted to HeCBench's atomicPerf
  l2.dirty_ways, l2.profiler_kib: fitted to the bytes that HeCBench's kernels write to DRAM
  dram.row_bytes, dram.activate_ns, dram.row_hold_ns, dram.precharge_ns, dram.write_recovery_ns, dram.refresh_ns, dram.refresh_interval_ns: Ramulator 2's GDDR6

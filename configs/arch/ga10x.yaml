# GeForce Ampere. A second FP32 pipe doubles the "CUDA cores", but there is still one issue slot for all pipes.
extends: arch/since-volta
architecture: Ampere GA10x
gpu: {compute_capability: 8.6, block_launch_cycles: 220, host_link_gbs: 24, host_latency_ns: 800, profiled_launch_cycles: 2000}
sm: {scheduler: gty, dependences: control_bits, max_warps: 48, max_blocks: 16}
pipes:
  fmalite: {lanes: 16, latency: 4, classes: [fp32]}
  fmaheavy: {lanes: 16, latency: 4, classes: [fp32, imad]}
  alu: {lanes: 16, latency: 4, classes: [int32]}
  sfu: {lanes: 4, latency: 18, classes: [sfu]}
  fp16: {lanes: 16, latency: 4, classes: [fp16], port: tensor}
  fp64: {lanes: 2, latency: 48, classes: [fp64], shared_by: 4, queue_depth: 3, gap: 2.5}
  tensor: {lanes: 128, latency: 14, classes: [tensor]}
  tensor_fp32: {lanes: 64, latency: 18, classes: [tensor_fp32], port: tensor}
  tensor_int8: {lanes: 256, latency: 10, classes: [tensor_int8], port: tensor}
  rt: {lanes: 4, latency: 64, classes: [rt], shared_by: 4}
  uniform: {lanes: 16, latency: 6, classes: [uniform]}
  adu: {lanes: 8, latency: 24, classes: [special, constant]}
  branch: {lanes: 32, latency: 1, classes: [control]}
  lsu: {lanes: 8, latency: 1, classes: [shared_memory, global_memory]}
shared: {carveouts_kib: [0, 8, 16, 32, 64, 100], max_block_kib: 99, allocation_unit: 128, reserved_bytes: 1024,
         latency: 23}
l1: {size_kib: 128, latency: 33}
interconnect: {clock_mhz: 1740, reply_bytes_per_cycle: 32}
l2: {clock_mhz: 1740, latency: 137, miss_cycles: 80, bytes_per_cycle: 32, profiler_kib: 1750, atomic_sector_cycles: 1.25,
     fp64_atomic_sector_cycles: 4}
dram: {min_access_bytes: 32, latency_ns: 125, efficiency: 0.95, turnaround_ns: 13, write_batch: 40,
       activate_ns: 12, precharge_ns: 12, row_hold_ns: 28, write_recovery_ns: 12}
power: {reference_mhz: 1740, sm_watts: 1.3, watts_per_gbs: 0.07, fma_pj: 11.5, dram_pj_per_byte: 58}
sources:
  gpu, pipes, shared, interconnect, l2: estimate
  gpu.compute_capability, sm, shared.max_block_kib, shared.reserved_bytes: CUDA C++ Programming Guide, technical specifications
  sm.scheduler, sm.dependences: Huerta et al., arXiv 2503.20481
  pipes.fmalite.lanes, pipes.fmaheavy.lanes, pipes.sfu.lanes, pipes.fp64.lanes: CUDA C++ Best Practices Guide, throughput table
  pipes.alu.lanes, pipes.tensor.lanes, pipes.tensor_fp32.lanes, pipes.tensor_int8.lanes: NVIDIA GA102 and Ada whitepapers
  pipes.fmalite.latency, pipes.fmaheavy.latency, pipes.alu.latency: Accel-Sim's RTX 3070 configuration
  pipes.fp16.lanes, l1.size_kib: reox007/RightNow-GPU-Database
  pipes.rt: estimate, twice Turing's rate
  shared.carveouts_kib, shared.allocation_unit: cuda_occupancy.h
  l1.latency, l2.latency, dram.latency_ns: RRZE-HPC/gpu-benches, gpu-latency (A40 takes 33, 250 and 547 cycles)
  dram.efficiency: fitted, the A40's measured 0.977 at the 2.7% lower memory clock that GeForce boards use for CUDA
  gpu.block_launch_cycles: RRZE-HPC/gpu-benches, gpu-stream (A40)
  l2.bytes_per_cycle: RRZE-HPC/gpu-benches, gpu-cache (A40)
  power: fitted to RRZE-HPC/gpu-benches, gpu-roofline
  gpu.host_latency_ns: fitted to HeCBench's halo-finder; it depends on the host, here a workstation
  l2.miss_cycles: fitted to how HeCBench's misses lengthen at base clocks
  gpu.profiled_launch_cycles: fitted to the Duration of HeCBench's shortest kernels
  pipes.fp64.queue_depth: Huerta et al., arXiv 2503.20481, their A6000 configuration
  pipes.fp64.gap: Nsight Compute's sample report of sobelDouble, where the pipe stops at 86.4%
  l2.atomic_sector_cycles, l2.fp64_atomic_sector_cycles: fitted to HeCBench's atomicPerf
  l2.profiler_kib, dram.min_access_bytes: fitted to the bytes that HeCBench's kernels move
  dram.activate_ns, dram.precharge_ns, dram.row_hold_ns, dram.write_recovery_ns: estimate, as gem5's GDDR5; none is published for GDDR6X
  dram.turnaround_ns, dram.write_batch: fitted to RRZE-HPC/gpu-benches, gpu-stream (A40)

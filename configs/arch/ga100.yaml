# The data-centre Ampere keeps Volta's one FP32 pipe, and spends its area on tensor cores and caches.
extends: arch/volta
architecture: Ampere GA100
gpu: {compute_capability: 8.0, warp_launch_cycles: 3, host_link_gbs: 24, host_latency_ns: 1600, profiled_launch_cycles: 2500}
sm: {scheduler: gty, dependences: control_bits}
pipes:
  sfu: {latency: 18}
  fp16: {lanes: 32, latency: 8}
  tensor: {lanes: 256, latency: 18}
  tensor_fp32: {lanes: 256, latency: 18}
  tensor_int8: {lanes: 512, latency: 16, classes: [tensor_int8], port: tensor}
  bf16: {lanes: 16, latency: 8, classes: [bf16], port: tensor}
  tensor_fp64: {lanes: 16, latency: 18, classes: [tensor_fp64], port: tensor}
  uniform: {lanes: 16, latency: 6, classes: [uniform]}
shared: {carveouts_kib: [0, 8, 16, 32, 64, 100, 132, 164], max_block_kib: 163, allocation_unit: 128,
         reserved_bytes: 1024, latency: 23}
l1: {size_kib: 192, latency: 33, store_merge_cycles: 32}
interconnect: {clock_mhz: 1410}
l2: {clock_mhz: 1410, latency: 93, miss_cycles: 80, partitions: 2, far_latency: 200, bytes_per_cycle: 54, fills_partial_sectors: true}
dram: {latency_ns: 117, efficiency: 0.935, write_batch: 32, turnaround_ns: 25, banks: 32, row_bytes: 1024, refresh_ns: 160, refresh_interval_ns: 3900}
power: {reference_mhz: 1410, sm_watts: 0.19, watts_per_gbs: 0.03, fma_pj: 10.2, dram_pj_per_byte: 106}
sources:
  gpu, pipes, shared, interconnect, l2: estimate
  gpu.compute_capability, shared.max_block_kib, shared.reserved_bytes, l1.size_kib: CUDA C++ Programming Guide, technical specifications
  sm: Huerta et al., arXiv 2503.20481
  pipes.fp16.lanes, pipes.tensor.lanes, pipes.tensor_fp32.lanes, pipes.tensor_int8.lanes: NVIDIA A100 whitepaper
  shared.carveouts_kib, shared.allocation_unit: cuda_occupancy.h
  l1.latency, l2.latency, l2.far_latency, dram.latency_ns: RRZE-HPC/gpu-benches, gpu-latency (A100 takes 33, 206 and 551 cycles)
  l2.bytes_per_cycle: RRZE-HPC/gpu-benches, gpu-l2-cache (5400 GB/s)
  gpu.warp_launch_cycles: RRZE-HPC/gpu-benches, gpu-stream (A100 80 GB)
  dram.efficiency, dram.write_batch, dram.turnaround_ns: fitted to RRZE-HPC/gpu-benches, gpu-stream, and HeCBench's streaming kernels
  power: fitted to RRZE-HPC/gpu-benches, gpu-roofline
  l2.partitions: NVIDIA A100 whitepaper
  gpu.host_latency_ns: fitted to HeCBench's halo-finder; it depends on the host, here a server
  l2.miss_cycles: fitted to how HeCBench's misses lengthen at base clocks
  gpu.profiled_launch_cycles: fitted to the Duration of HeCBench's shortest kernels
  dram.banks, dram.row_bytes, dram.refresh_ns, dram.refresh_interval_ns: Ramulator 2's HBM2
  l1.store_merge_cycles: fitted to HeCBench's geglu
  pipes.bf16.lanes, pipes.tensor_fp64.lanes: NVIDIA A100 whitepaper

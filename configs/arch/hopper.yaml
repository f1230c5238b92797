# GH100: GA10x's two FP32 pipes, with twice GA100's FP64 and tensor rates.
extends: arch/ga10x
architecture: Hopper
gpu: {compute_capability: 9.0, block_launch_cycles: 260, warp_launch_cycles: 4, blocks_per_cycle: 0.87, host_link_gbs: 50, host_latency_ns: 1400, profiled_launch_cycles: 3200}
sm: {max_warps: 64, max_blocks: 32}
pipes:
  fp16: {lanes: 32, latency: 8}
  fp64: {lanes: 16, latency: 8, shared_by: 1, queue_depth: 0, gap: 0}
  sfu: {classes: [sfu, convert64]}
  tensor_fp64: {lanes: 32, latency: 18, classes: [tensor_fp64], port: tensor}
  tensor: {lanes: 512, latency: 16}
  tensor_fp32: {lanes: 512, latency: 16}
  tensor_int8: {lanes: 1024, latency: 16}
  rt: {lanes: 0}
lsu: {lanes: 32}
shared: {carveouts_kib: [0, 8, 16, 32, 64, 100, 132, 164, 196, 228], max_block_kib: 227}
l1: {size_kib: 256, latency: 32, store_merge_cycles: 64}
interconnect: {clock_mhz: 1980, reply_bytes_per_cycle: 64}
fetch: {preloads_parameters: true}
l2: {clock_mhz: 1980, latency: 168, partitions: 2, far_latency: 200, bytes_per_cycle: 62, fills_partial_sectors: true, profiler_kib: 2300,
     atomic_sector_cycles: 1, fp64_atomic_sector_cycles: 2}
dram: {min_access_bytes: 64, latency_ns: 113, efficiency: 0.98, write_batch: 256, turnaround_ns: 25, banks: 64, row_bytes: 1024, refresh_ns: 200, refresh_interval_ns: 3900,
       activate_ns: 19.4, precharge_ns: 16.3, row_hold_ns: 28.1, write_recovery_ns: 20.6}
power: {reference_mhz: 1980, sm_watts: 0.34, watts_per_gbs: 0.015, fma_pj: 11.2, dram_pj_per_byte: 107}
sources:
  gpu, pipes, l1, interconnect, l2: estimate
  gpu.compute_capability, sm, shared.max_block_kib: CUDA C++ Programming Guide, technical specifications
  pipes.fp16.lanes, pipes.fp64.lanes, pipes.tensor.lanes, pipes.tensor_fp32.lanes, pipes.tensor_int8.lanes: NVIDIA Hopper Architecture In-Depth
  shared.carveouts_kib: cuda_occupancy.h
  l1.latency, l2.latency, l2.far_latency, dram.latency_ns: RRZE-HPC/gpu-benches, gpu-latency (GH200 takes 32, 280 and 683 cycles)
  l2.bytes_per_cycle: RRZE-HPC/gpu-benches, gpu-l2-cache (H200)
  dram.efficiency: fitted to RRZE-HPC/gpu-benches, gpu-l2-cache (H100)
  power: fitted to RRZE-HPC/gpu-benches, gpu-roofline
  gpu.block_launch_cycles, gpu.warp_launch_cycles: RRZE-HPC/gpu-benches, gpu-stream (GH200)
  dram.write_batch, dram.turnaround_ns: fitted to RRZE-HPC/gpu-benches, gpu-stream (GH200)
  lsu: RRZE-HPC/gpu-benches, gpu-strides (H200)
  l2.partitions: NVIDIA Hopper Architecture In-Depth
  gpu.blocks_per_cycle: sarchlab/mgpusim, an empty kernel on an H100
  gpu.host_latency_ns: fitted to HeCBench's halo-finder; it depends on the host, here a server
  gpu.profiled_launch_cycles: fitted to the Duration of HeCBench's shortest kernels
  dram.banks, dram.row_bytes, dram.refresh_ns, dram.refresh_interval_ns, dram.activate_ns, dram.precharge_ns, dram.row_hold_ns, dram.write_recovery_ns: Ramulator 2's HBM3
  l1.store_merge_cycles: fitted to HeCBench's geglu
  dram.min_access_bytes: estimate, as GA100
  pipes.tensor_fp64.lanes: NVIDIA Hopper Architecture In-Depth

# GA10B: GA10x's FP32 pipes with GA100's tensor cores and shared memory, on the LPDDR5 that it shares with the CPU.
extends: arch/ga10x
architecture: Ampere (Orin)
gpu: {compute_capability: 8.7, kernel_launch_us: 8, integrated: true}
pipes:
  fp16: {lanes: 32}
  tensor: {lanes: 256, latency: 18}
  tensor_fp32: {lanes: 256}
  tensor_int8: {lanes: 512, latency: 16}
  rt: {lanes: 2}
shared: {carveouts_kib: [0, 8, 16, 32, 64, 100, 132, 164], max_block_kib: 163}
l1: {size_kib: 192}
interconnect: {clock_mhz: 1300}
l2: {clock_mhz: 1300}
dram: {latency_ns: 340, efficiency: 0.85}
power: {reference_mhz: 1300, sm_watts: 0.5, watts_per_gbs: 0.04, fma_pj: 9, dram_pj_per_byte: 45}
sources:
  gpu, pipes, l1, interconnect, l2, dram: estimate
  gpu.compute_capability, shared.max_block_kib: CUDA C++ Programming Guide, technical specifications
  pipes.tensor_int8.lanes: NVIDIA/Deep-Learning-Accelerator-SW (171 sparse TOPS)
  shared.carveouts_kib: cuda_occupancy.h
  power: estimate, scaled from the fitted architectures by process and board ratings

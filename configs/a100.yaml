extends: arch/ga100
name: A100 SXM4 40 GB
gpu: {sms: 108, clock_mhz: 1410, base_clock_mhz: 1095}
l2: {base_clock_mhz: 1049, size_kib: 40960, slices: 80}
dram: {bandwidth_gbs: 1560, size_gib: 40, channels: 40, efficiency: 0.985, latency_ns: 135}
power: {rated_watts: 400}
sources:
  gpu, l2, dram, power: reox007/RightNow-GPU-Database
  l2.slices, dram.channels: estimate, from the 5120-bit HBM2e bus
  dram.efficiency: fitted to RRZE-HPC/gpu-benches, gpu-stream
  l2.base_clock_mhz: fitted to the rate of integer atomics on one address (HeCBench's atomicAggregate), at one a cycle
  dram.latency_ns: fitted between gpu-stream's loads and HeCBench's; the memory clock is lower than the 80 GB board's

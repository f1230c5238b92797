extends: arch/ga10x
name: A10
gpu: {sms: 72, clock_mhz: 1695, base_clock_mhz: 885}
pipes: {tensor_fp32: {lanes: 128}}
l2: {base_clock_mhz: 870, size_kib: 6144, slices: 48, fills_partial_sectors: true}
dram: {bandwidth_gbs: 600.2, size_gib: 22, channels: 24, efficiency: 0.977, check_bytes: 32}
power: {rated_watts: 150}
sources:
  gpu, l2, dram, power: reox007/RightNow-GPU-Database
  l2.slices, dram.channels: estimate, from the 384-bit GDDR6 bus
  pipes: estimate, the full rate that NVIDIA's Turing whitepaper gives Quadro boards
  dram.size_gib, l2.fills_partial_sectors: published output of deviceQuery, which shows that ECC is on
  dram.check_bytes: CUDA C++ Best Practices Guide, which gives ECC 6.25% of the capacity
  dram.efficiency: estimate, as the A40
  l2.base_clock_mhz: fitted to the rate of integer atomics on one address (HeCBench's atomicAggregate), at one a cycle

extends: arch/ga10x
name: GeForce RTX 3080
gpu: {sms: 68, clock_mhz: 1710, base_clock_mhz: 1440}
l2: {base_clock_mhz: 1364, size_kib: 5120, slices: 40}
dram: {bandwidth_gbs: 760.3, size_gib: 10, channels: 20, latency_ns: 112}
power: {rated_watts: 320}
sources:
  gpu, l2, dram, power: reox007/RightNow-GPU-Database
  l2.slices, dram.channels: estimate, from the 320-bit GDDR6X bus
  dram.latency_ns: fitted to HeCBench; the memory clock is higher than the A40's
  l2.base_clock_mhz: fitted to the rate of integer atomics on one address (HeCBench's atomicAggregate), at one a cycle

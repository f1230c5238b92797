// The bus to the host's memory, which kernels can reach where it is mapped. L2 keeps none of it.
#pragma once

#include <map>

#include "sim/config/machine.hpp"
#include "sim/core/port.hpp"
#include "sim/memory/request.hpp"

namespace warpsim {

class HostLink {
 public:
  explicit HostLink(const Machine& machine)
      : sector_time_(SmClock(machine.gpu.clock_mhz).nanoseconds(sector_bytes / machine.gpu.host_link_gbs)),
        latency_(SmClock(machine.gpu.clock_mhz).nanoseconds(machine.gpu.host_latency_ns)) {}

  // With no bytes, it forgets the range that starts there.
  void map(Address address, std::uint64_t bytes) {
    ends_.erase(address / line_bytes);
    if (bytes > 0) ends_[address / line_bytes] = (address + bytes - 1) / line_bytes + 1;
  }

  bool holds(std::uint64_t line) const {
    if (ends_.empty()) return false;
    const auto after = ends_.upper_bound(line);
    return after != ends_.begin() && line < std::prev(after)->second;
  }

  // What the trip adds to one to L2. Requests come in the order of their arrival.
  Tick delay_of(const Request& request, Tick arrival) {
    const unsigned sectors = std::max<unsigned>(request.access.sector_count(), request.repeats);
    Port& port = carries_data(request.kind) ? to_host_ : to_device_;
    Tick start = port.reserve(arrival, sectors * sector_time_);
    // L2 fetches an atomic's line, changes it and sends it back, so those on one line take turns.
    if (is_atomic(request.kind)) start = atomic_lines_[request.access.line()].reserve(start, latency_);
    return start + latency_ - arrival;
  }

 private:
  Tick sector_time_, latency_;
  Port to_host_, to_device_;
  std::map<std::uint64_t, Port> atomic_lines_;
  std::map<std::uint64_t, std::uint64_t> ends_;  // of ranges of lines, by their starts
};

}  // namespace warpsim

// The oracle's L2 and host link. Of the fast model it uses only the map of addresses.
#pragma once

#include <deque>
#include <list>
#include <set>

#include "oracle/oracle_cache.hpp"
#include "oracle/oracle_dram.hpp"
#include "sim/memory/address_map.hpp"
#include "sim/memory/request.hpp"
#include "sim/policy/policies.hpp"

namespace warpsim::oracle {

struct Message : Request {
  When answered = unknown();  // back at the SM's port
};

class MemoryPart {
 public:
  MemoryPart(const Machine& machine, const AddressMap& map, Policies& policies);

  void accept(Message& message, Tick arrival);
  void run_until(Tick end);
  void preload(std::uint64_t line);

 private:
  struct Line {
    SectorMask valid = 0, dirty = 0;
    WordMask written = 0;
    When filled;
  };
  struct Visit {
    Message* message;
    Tick arrival;
    SectorMask sectors;
    When copy;
  };
  struct Slice {
    unsigned side;
    Cache<Line> cache;
    std::array<std::deque<Visit>, 2> queues;  // from the other side, and from SMs
    Tick free;
    LineAccess last_atomic{0, 0};

    std::deque<Visit>* oldest_queue();
  };

  Tick l2_cycles(double count) const { return SmClock(machine_.gpu.clock_mhz).cycles(count, machine_.l2.clock_mhz); }
  Slice& slice_of(std::uint64_t line, unsigned side) { return slices_[side * map_.slices + map_.locate(line).slice]; }
  Tick next_start(Slice& slice);
  Tick occupancy(Slice& slice, const Visit& visit, bool is_home) const;
  void serve(Slice& slice);
  When serve_at_home(Slice& slice, const Visit& visit);
  Line& use(Slice& slice, std::uint64_t line, Reply& reply);
  When start_fill(Line& state, SectorMask sectors) const;
  void fetch(Line& state, std::uint64_t line, SectorMask sectors, Reply& reply);
  void clean_with_neighbours(std::uint64_t line, Line& state, Reply& reply);
  void clean(std::uint64_t line, Line& state, Reply& reply);
  void to_dram(bool is_write, std::uint64_t line, SectorMask sectors, const When& data, Reply& reply);

  const Machine& machine_;
  const AddressMap& map_;
  std::deque<Slice> slices_;
  std::deque<Channel> channels_;
  std::array<std::uint64_t, 2> rows_{};  // opened for reads and for writes, and not yet counted
  Tick now_;
};

class Memory {
 public:
  Memory(const Machine& machine, Policies& policies);

  // With what leaves the SMs in that cycle.
  void cycle(Cycle now, const std::vector<Message*>& departed);
  void pass_through_l2(Address address, std::uint64_t bytes);
  void map_host_memory(Address address, std::uint64_t bytes);

 private:
  const Machine& machine_;
  AddressMap map_;
  std::deque<MemoryPart> parts_;
  std::set<std::uint64_t> host_lines_;
  std::array<Tick, 2> link_free_;  // from the host, and to it
  std::map<std::uint64_t, Tick> host_line_free_;
};

}  // namespace warpsim::oracle

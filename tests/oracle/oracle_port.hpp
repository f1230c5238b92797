// An SM's port onto the crossbar, and the caches in front of it. Every request is kept for ever.
#pragma once

#include <deque>
#include <list>

#include "oracle/oracle_memory.hpp"

namespace warpsim::oracle {

// When something will be done; `never` while that is unknown.
using Promise = std::shared_ptr<Cycle>;

inline Promise promise(Cycle time) { return std::make_shared<Cycle>(time); }

inline Cycle latest(const std::vector<Promise>& promises) {
  Cycle time = 0;
  for (const Promise& each : promises) time = std::max(time, *each);
  return time;
}

class Port {
 public:
  struct Sent {
    Message message;
    Promise arrival = promise(never);
    Promise stores_before;
    Cycle held_until = 0;
  };

  Port(const Machine& machine, unsigned sm) : machine_(machine), sm_(sm) {}

  bool has_room(RequestKind kind, Cycle now);
  Promise send(const Request& request, Cycle now);
  void add_departures(Cycle now, std::vector<Message*>& departed);
  // Gives the requests whose arrivals it has just worked out.
  std::vector<const Sent*> take_replies();
  bool has_requests_of(std::uint32_t launch) const;

 private:
  enum Lane { stores, fetches, loads };

  unsigned in_flight(Lane lane, std::size_t departed, Cycle now) const;
  void depart(Sent& sent, Cycle now);
  void release_stores(Cycle now);
  Tick link_cycles(double count) const {
    return SmClock(machine_.gpu.clock_mhz).cycles(count, machine_.interconnect.clock_mhz);
  }

  const Machine& machine_;
  unsigned sm_;
  std::array<std::deque<Sent>, 3> sent_;
  std::array<std::size_t, 3> answered_{};
  std::list<Sent*> held_, leaving_;
  Tick request_free_, reply_free_;
};

class L1 {
 public:
  L1(const Machine& machine, Port& port, Policies& policies)
      : machine_(machine), port_(port), cache_(true, policies.make(&Plugin::replacement, "l1.replacement")) {}

  void reset(unsigned carveout_kib);
  // Gives the time of its data.
  Promise access(Request request, L1Policy policy, bool is_local, TrafficCounts& traffic, Cycle now);

 private:
  struct Line {
    SectorMask valid = 0, filling = 0;
    Promise filled = promise(0);
  };

  const Machine& machine_;
  Port& port_;
  Cache<Line> cache_;
};

// The caches of instructions and constants. A line is there once both the L1.5 and L2 have given it.
class Fetcher {
 public:
  Fetcher(const Machine& machine, Port& port);

  void on_launch(Address code);
  std::array<Promise, 2> instruction(Address address, const Requester& requester, Cycle now);
  std::array<Promise, 2> constant(bool is_load, unsigned address, const Requester& requester, Cycle now);

 private:
  struct Line {
    Promise from_l15, from_l2;
    bool is_prefetched = false;
  };

  void fill(Line& line, Address address, unsigned bytes, const Requester& requester, Cycle now);

  const Machine::Fetch& shape_;
  Port& port_;
  Cache<Line> instructions_{false}, operands_{false}, loaded_{false}, l15_{false};
  Address preloaded_code_ = 0;
  unsigned l15_fills_ = 0;
  Tick l15_free_;
};

}  // namespace warpsim::oracle

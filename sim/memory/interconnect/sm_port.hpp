// An SM's port onto the crossbar, which has a rate in each direction. Loads, stores and fetches each return in their
// own order. A store waits in a buffer for a little, and for as long as the way is blocked; later stores to its line
// join it there.
#pragma once

#include "sim/config/machine.hpp"
#include "sim/core/port.hpp"
#include "sim/memory/interconnect/request_queue.hpp"

namespace warpsim {

class SmPort {
 public:
  SmPort(const Machine& machine, unsigned sm);

  // When it can take a request of this kind, or `never` until more replies are known.
  Cycle room_at(RequestKind kind) const;
  // Needs room. Gives the ticket of a request that is waited for.
  Ticket send(Request request, Cycle now);
  Cycle arrival_of_load(Ticket ticket) const { return loads_.arrival(ticket); }
  Cycle arrival_of_fetch(Ticket ticket) const { return fetches_.arrival(ticket); }

  // Adds to the list the requests that depart before `end`. Memory fills in their replies, then or later.
  void take_departed(Cycle end, std::vector<Request*>& departed);
  // Takes in the replies that are known, and says whether there were any.
  bool receive_replies(Worker worker);
  // The next departure, or the earliest that a reply which is known but not taken in can arrive.
  Cycle next_event() const;
  bool has_requests_of(std::uint32_t launch) const;

 private:
  struct HeldStore {
    Request request;
    Cycle until;
  };

  bool merge(const Request& store);
  Cycle next_release() const;
  void release_stores(Cycle now);
  void depart(Request& request, Cycle now);
  const Request* answered_load() const;
  Cycle pass_reply_port(const Request& request);
  static void take_reply(RequestQueue& queue, Cycle time, Worker worker);

  std::uint8_t l2_side_;
  Cycle hold_cycles_, fetch_latency_;
  Tick header_time_, request_sector_time_, reply_sector_time_;
  RequestQueue loads_, stores_, fetches_{RequestQueue::no_limit};
  Fifo<HeldStore> held_;
  Fifo<Request*> outbox_;  // in order of departure
  Port request_port_, reply_port_;
};

}  // namespace warpsim

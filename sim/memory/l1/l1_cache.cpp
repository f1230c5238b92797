#include "sim/memory/l1/l1_cache.hpp"

namespace warpsim {

L1Cache::L1Cache(const Machine& machine, SmPort& port, Policies& policies)
    : shape_(machine.l1), port_(port), tags_(policies.make(&Plugin::replacement, "l1.replacement")) {}

void L1Cache::reset(unsigned carveout_kib) {
  const unsigned kib = shape_.size_kib - (shape_.holds_shared ? carveout_kib : 0);
  tags_.reset(kib * (1024 / line_bytes), shape_.ways);
}

Ticket L1Cache::access(const LineOperation& operation, Cycle now) {
  const Request& request = operation.request;
  const bool is_read = request.kind == RequestKind::read;
  if (is_read) operation.traffic[Traffic::l1_load_sectors] += request.access.sector_count();
  const bool is_cacheable = is_read || request.kind == RequestKind::write;
  if (!is_cacheable || operation.policy == L1Policy::bypass || !tags_.has_capacity()) return port_.send(request, now);

  Tags::Set set = tags_.hashed_set(request.access.line());
  if (operation.policy == L1Policy::no_allocate && !set.find(request.access.line())) return port_.send(request, now);
  Ticket ticket = Ticket::none;
  if (is_read) {
    ticket = load(operation, set, now);
  } else {
    // A thread reads only what it has written of local memory, so the rest of a sector is never missed.
    const SectorMask readable = operation.is_local ? whole_line : whole_sectors(request.words);
    touch(operation, set, now).valid |= request.access.sectors() & readable;
    port_.send(request, now);
  }
  if (operation.policy == L1Policy::evict_first) set.demote_newest();
  return ticket;
}

Ticket L1Cache::load(const LineOperation& operation, Tags::Set set, Cycle now) {
  const LineAccess line = operation.request.access;
  Line& state = touch(operation, set, now);
  operation.traffic[Traffic::l1_hit_sectors] += std::popcount<SectorMask>(line.sectors() & state.valid);
  if (state.filling != 0 && port_.arrival_of_load(state.ticket) <= now) state.filling = 0;
  if (const SectorMask missing = line.sectors() & ~state.valid; missing != 0) {
    const SectorMask fetched = widened_to(missing, shape_.fill_bytes) & ~state.valid;
    Request miss = operation.request;
    miss.access = LineAccess(line.line(), fetched);
    state.ticket = port_.send(miss, now);
    state.valid |= fetched;
    state.filling |= fetched;
    if (!listeners_.empty())
      listeners_[operation.warp / warp_slots]->on_l1_miss({operation.warp % warp_slots, line.line(), now});
  }
  return (line.sectors() & state.filling) != 0 ? state.ticket : Ticket::none;
}

L1Cache::Line& L1Cache::touch(const LineOperation& operation, Tags::Set set, Cycle now) {
  Tags::Entry evicted;
  Line& state = set.touch(operation.request.access.line(), evicted);
  if (listeners_.empty() || state.valid != 0) return state;
  state.warp = operation.warp;
  if (const unsigned loser = evicted.state.warp; evicted.state.valid != 0)
    listeners_[loser / warp_slots]->on_l1_eviction({loser % warp_slots, evicted.line, now});
  return state;
}

}  // namespace warpsim

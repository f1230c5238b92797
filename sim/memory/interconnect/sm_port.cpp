#include "sim/memory/interconnect/sm_port.hpp"

namespace warpsim {
namespace {

// An estimate of the buffer's size.
constexpr std::size_t most_held_stores = 32;

void count(const Request& request, TrafficCounts& traffic) {
  using enum Traffic;
  const Reply& reply = request.reply;
  const unsigned sectors = request.access.sector_count();
  traffic[dram_read_bytes] += reply.dram_reads * sector_bytes;
  traffic[dram_write_bytes] += reply.dram_writes * sector_bytes;
  traffic[dram_read_rows] += reply.read_rows;
  traffic[dram_write_rows] += reply.write_rows;
  traffic[atomic_turns] += reply.atomic_turns;
  if (reply.from_host) {
    traffic[host_bytes] += sectors * sector_bytes;
  } else if (is_fetch(request.kind)) {
    traffic[l2_fetch_sectors] += sectors;
  } else {
    traffic[l2_sectors] += sectors;
    traffic[l2_hit_sectors] += sectors - reply.l2_misses;
    if (request.kind == RequestKind::write) traffic[l2_write_sectors] += sectors;
  }
}

}  // namespace

SmPort::SmPort(const Machine& machine, unsigned sm)
    : l2_side_(sm % machine.l2.partitions),
      hold_cycles_(machine.l1.store_merge_cycles),
      fetch_latency_(machine.fetch.l15_latency),
      loads_(machine.l1.misses_in_flight),
      stores_(machine.l1.stores_in_flight) {
  const Machine::Interconnect& link = machine.interconnect;
  const SmClock clock(machine.gpu.clock_mhz);
  header_time_ = clock.cycles(1, link.clock_mhz);
  request_sector_time_ = clock.cycles(sector_bytes / link.request_bytes_per_cycle, link.clock_mhz);
  reply_sector_time_ = clock.cycles(sector_bytes / link.reply_bytes_per_cycle, link.clock_mhz);
}

Cycle SmPort::room_at(RequestKind kind) const {
  if (is_awaited(kind)) return loads_.room_at();
  return is_fetch(kind) || held_.size() < most_held_stores ? 0 : next_release();
}

Ticket SmPort::send(Request request, Cycle now) {
  release_stores(now);
  request.l2_side = l2_side_;
  if (is_fetch(request.kind) || is_awaited(request.kind)) {
    request.last_store = Ticket{static_cast<std::uint64_t>(stores_.newest()) + held_.size()};
    RequestQueue& queue = is_fetch(request.kind) ? fetches_ : loads_;
    depart(queue.add(request, now), now);
    return queue.newest();
  }
  const bool is_store = request.kind == RequestKind::write;
  if (is_store && merge(request)) return Ticket::none;
  held_.push({request, is_store ? now + hold_cycles_ : now});
  if (held_.size() == most_held_stores) held_[0].until = now;
  release_stores(now);
  return Ticket::none;
}

bool SmPort::merge(const Request& store) {
  for (HeldStore& held : held_.items()) {
    Request& earlier = held.request;
    if (earlier.access.line() != store.access.line() || earlier.kind != RequestKind::write ||
        earlier.requester.launch != store.requester.launch)
      continue;
    earlier.words =
        (earlier.words & words_of(earlier.access.sectors())) | (store.words & words_of(store.access.sectors()));
    earlier.access.add(store.access.sectors());
    return true;
  }
  return false;
}

Cycle SmPort::next_release() const {
  if (held_.empty()) return never;
  return std::max({held_.front().until, stores_.room_at(), cycle_of(request_port_.free_at())});
}

void SmPort::release_stores(Cycle now) {
  for (Cycle time = next_release(); time <= now; time = next_release()) {
    depart(stores_.add(held_.front().request, time), time);
    held_.pop();
  }
}

void SmPort::depart(Request& request, Cycle now) {
  const Tick data_time = carries_data(request.kind) ? request.access.sector_count() * request_sector_time_ : Tick();
  request.departure = request_port_.reserve(to_ticks(now), header_time_ + data_time);
  outbox_.push(&request);
}

void SmPort::take_departed(Cycle end, std::vector<Request*>& departed) {
  release_stores(end - 1);
  for (; !outbox_.empty() && cycle_of(outbox_.front()->departure) < end; outbox_.pop())
    departed.push_back(outbox_.front());
}

// A fence is answered only after the stores that went before it.
const Request* SmPort::answered_load() const {
  const Request* request = loads_.answered();
  const bool is_held = request && request->kind == RequestKind::fence && stores_.arrival(request->last_store) == never;
  return is_held ? nullptr : request;
}

Cycle SmPort::next_event() const {
  Cycle next = next_release();
  if (!outbox_.empty()) next = std::min(next, cycle_of(outbox_.front()->departure));
  for (const Request* request : {answered_load(), stores_.answered(), fetches_.answered()}) {
    if (request) next = std::min(next, cycle_after(request->reply.arrival));
  }
  return next;
}

bool SmPort::has_requests_of(std::uint32_t launch) const {
  const auto is_its = [&](const HeldStore& held) { return held.request.requester.launch == launch; };
  return std::ranges::any_of(held_.items(), is_its) || loads_.has_requests_of(launch) ||
         stores_.has_requests_of(launch) || fetches_.has_requests_of(launch);
}

bool SmPort::receive_replies(Worker worker) {
  bool any = false;
  for (const Request* store = nullptr; (store = stores_.answered()); any = true)
    take_reply(stores_, cycle_after(store->reply.arrival), worker);
  for (const Request* fetch = nullptr; (fetch = fetches_.answered()); any = true)
    take_reply(fetches_, cycle_after(fetch->reply.arrival) + fetch_latency_, worker);
  for (const Request* load = nullptr; (load = answered_load()); any = true)
    take_reply(loads_, pass_reply_port(*load), worker);
  return any;
}

Cycle SmPort::pass_reply_port(const Request& request) {
  const Tick reply = request.reply.arrival;
  if (request.kind == RequestKind::fence) return std::max(cycle_after(reply), stores_.arrival(request.last_store));
  const unsigned sectors = request.access.sector_count();
  const Tick first_sector = reply_port_.reserve(reply, sectors * reply_sector_time_);
  return cycle_after(first_sector + (sectors - 1) * reply_sector_time_);
}

void SmPort::take_reply(RequestQueue& queue, Cycle time, Worker worker) {
  const Request request = *queue.answered();
  const Cycle arrival = queue.take_reply(time);
  Tally& tally = request.requester.tallies->of(worker);
  tally.last_reply = std::max(tally.last_reply, arrival);
  TrafficCounts& traffic = tally.counters[request.requester.instruction].traffic;
  count(request, traffic);
  if (request.kind != RequestKind::read && request.kind != RequestKind::atomic) return;
  traffic[Traffic::l1_miss_lines] += 1;
  traffic[Traffic::l1_miss_cycles] += arrival - cycle_of(request.departure);
}

}  // namespace warpsim

#include "oracle/oracle_port.hpp"

#include <algorithm>

#include "sim/memory/l1/fetch_caches.hpp"

namespace warpsim::oracle {

bool Port::has_room(RequestKind kind, Cycle now) {
  release_stores(now);
  return is_awaited(kind) ? in_flight(loads, sent_[loads].size(), now) < machine_.l1.misses_in_flight
                          : held_.size() < 32;
}

unsigned Port::in_flight(Lane lane, std::size_t departed, Cycle now) const {
  unsigned count = 0;
  while (count<departed&& * sent_[lane][departed - 1 - count].arrival> now) ++count;
  return count;
}

Promise Port::send(const Request& request, Cycle now) {
  release_stores(now);
  const bool is_store = request.kind == RequestKind::write;
  for (Sent* held : held_) {
    Message& earlier = held->message;
    if (!is_store || earlier.kind != RequestKind::write || earlier.access.line() != request.access.line() ||
        earlier.requester.launch != request.requester.launch)
      continue;
    earlier.words =
        (earlier.words & words_of(earlier.access.sectors())) | (request.words & words_of(request.access.sectors()));
    earlier.access.add(request.access.sectors());
    return promise(0);
  }
  const Promise stores_before = sent_[stores].empty() ? promise(0) : sent_[stores].back().arrival;
  const Lane lane = is_fetch(request.kind) ? fetches : is_awaited(request.kind) ? loads : stores;
  Sent& sent = sent_[lane].emplace_back(Sent{.message = {request},
                                             .stores_before = stores_before,
                                             .held_until = now + is_store * machine_.l1.store_merge_cycles});
  sent.message.l2_side = sm_ % machine_.l2.partitions;
  lane == stores ? held_.push_back(&sent) : depart(sent, now);
  if (held_.size() == 32) held_.front()->held_until = now;
  release_stores(now);
  return lane == stores ? promise(0) : sent.arrival;
}

void Port::release_stores(Cycle now) {
  for (; !held_.empty(); held_.pop_front()) {
    const bool has_room = in_flight(stores, sent_[stores].size() - held_.size(), now) < machine_.l1.stores_in_flight;
    if (held_.front()->held_until > now || cycle_of(request_free_) > now || !has_room) return;
    depart(*held_.front(), now);
  }
}

void Port::depart(Sent& sent, Cycle now) {
  Message& message = sent.message;
  message.departure = std::max(request_free_, to_ticks(now));
  const unsigned sectors = carries_data(message.kind) ? message.access.sector_count() : 0;
  request_free_ =
      message.departure + link_cycles(1) + sectors * link_cycles(32 / machine_.interconnect.request_bytes_per_cycle);
  leaving_.push_back(&sent);
}

void Port::add_departures(Cycle now, std::vector<Message*>& departed) {
  release_stores(now);
  for (; !leaving_.empty() && cycle_of(leaving_.front()->message.departure) == now; leaving_.pop_front())
    departed.push_back(&leaving_.front()->message);
}

std::vector<const Port::Sent*> Port::take_replies() {
  std::vector<const Sent*> taken;
  for (const Lane lane : {stores, fetches, loads}) {
    for (std::size_t& next = answered_[lane]; next < sent_[lane].size(); ++next) {
      Sent& sent = sent_[lane][next];
      const std::optional<Tick> reply = sent.message.answered->time();
      const bool is_fence = sent.message.kind == RequestKind::fence;
      if (!reply || (is_fence && *sent.stores_before == never)) break;
      Cycle arrival = cycle_after(*reply) + (lane == fetches ? machine_.fetch.l15_latency : 0);
      if (is_fence) arrival = std::max(arrival, *sent.stores_before);
      for (unsigned sector = 0; lane == loads && sector < sent.message.access.sector_count(); ++sector) {
        reply_free_ = std::max(reply_free_, *reply);
        arrival = cycle_after(reply_free_);
        reply_free_ += link_cycles(32 / machine_.interconnect.reply_bytes_per_cycle);
      }
      *sent.arrival = std::max(arrival, next == 0 ? 0 : *sent_[lane][next - 1].arrival);
      taken.push_back(&sent);
    }
  }
  return taken;
}

bool Port::has_requests_of(std::uint32_t launch) const {
  for (const Lane lane : {stores, fetches, loads}) {
    for (std::size_t each = answered_[lane]; each < sent_[lane].size(); ++each) {
      if (sent_[lane][each].message.requester.launch == launch) return true;
    }
  }
  return false;
}

void L1::reset(unsigned carveout_kib) {
  cache_.reset((machine_.l1.size_kib - (machine_.l1.holds_shared ? carveout_kib : 0)) * 8, machine_.l1.ways);
}

Promise L1::access(Request request, L1Policy policy, bool is_local, TrafficCounts& traffic, Cycle now) {
  const std::uint64_t line = request.access.line();
  const SectorMask sectors = request.access.sectors();
  const bool reads = request.kind == RequestKind::read;
  if (reads) traffic[Traffic::l1_load_sectors] += std::popcount(sectors);
  const bool may_keep =
      (reads || request.kind == RequestKind::write) && policy != L1Policy::bypass && cache_.has_capacity();
  if (!may_keep || (policy == L1Policy::no_allocate && !cache_.holds(line, line))) return port_.send(request, now);

  auto& way = cache_.use(line, line);
  if (policy == L1Policy::evict_first) cache_.make_next_victim(way);
  Line& state = way.state;
  if (!reads) {
    state.valid |= is_local ? sectors : sectors & whole_sectors(request.words);
    return port_.send(request, now);
  }
  traffic[Traffic::l1_hit_sectors] += std::popcount<SectorMask>(sectors & state.valid);
  if (*state.filled <= now) state.filling = 0;
  if (const SectorMask wanted = widened_to(sectors & ~state.valid, machine_.l1.fill_bytes) & ~state.valid;
      (sectors & ~state.valid) != 0) {
    request.access = LineAccess(line, wanted);
    state = {static_cast<SectorMask>(state.valid | wanted), static_cast<SectorMask>(state.filling | wanted),
             port_.send(request, now)};
  }
  return (sectors & state.filling) != 0 ? state.filled : promise(0);
}

Fetcher::Fetcher(const Machine& machine, Port& port) : shape_(machine.fetch), port_(port) {
  instructions_.reset(shape_.instruction_kib * 8, 4);
}

void Fetcher::on_launch(Address code) {
  operands_.reset(shape_.constant_kib * 16, 4);
  loaded_.reset(shape_.constant_kib * 16, 4);
  l15_.reset(shape_.l15_kib * 4, 8);
  preloaded_code_ = code;
  l15_fills_ = 0;
}

std::array<Promise, 2> Fetcher::instruction(Address address, const Requester& requester, Cycle now) {
  Line& line = instructions_.use(address / 128, address / 128).state;
  const bool prefetches = !line.from_l15 || std::exchange(line.is_prefetched, false);
  if (!line.from_l15) fill(line, address, 128, requester, now);
  std::array<Promise, 2> waits = {line.from_l15, line.from_l2};
  for (Address later = address / 128 + 1; prefetches && later <= address / 128 + shape_.prefetch_lines; ++later) {
    Line& next = instructions_.use(later, later).state;
    if (next.from_l15) continue;
    fill(next, later * 128, 128, requester, now);
    next.is_prefetched = true;
  }
  return waits;
}

std::array<Promise, 2> Fetcher::constant(bool is_load, unsigned address, const Requester& requester, Cycle now) {
  const Address full = constant_region + address;
  Line& line = (is_load ? loaded_ : operands_).use(full / 64, full / 64).state;
  if (!line.from_l15) fill(line, full, 64, requester, now);
  return {line.from_l15, line.from_l2};
}

void Fetcher::fill(Line& line, Address address, unsigned bytes, const Requester& requester, Cycle now) {
  Line& source = l15_.use(address / 256, address / 256).state;
  if (!source.from_l2) {
    const bool is_parameter = address < constant_region + constant_bank_bytes;
    const bool came_with_launch =
        is_parameter ? shape_.preloads_parameters
                     : address >= preloaded_code_ && address < preloaded_code_ + shape_.preload_kib * 1024;
    source.from_l2 = promise(0);
    const bool is_at_hand = came_with_launch && l15_fills_ < shape_.l15_kib * 4;
    for (unsigned half = 0; half < 2 && !is_at_hand; ++half)
      source.from_l2 = port_.send({LineAccess(address / 256 * 2 + half, whole_line), requester,
                                   is_parameter ? RequestKind::parameter_fetch : RequestKind::fetch},
                                  now);
    ++l15_fills_;
  }
  const Tick start = std::max(l15_free_, to_ticks(now));
  l15_free_ = start + SmClock::cycles(bytes / shape_.l15_bytes_per_cycle);
  line = {promise(cycle_of(start) + shape_.l15_latency), source.from_l2};
}

}  // namespace warpsim::oracle

#include "oracle/oracle_memory.hpp"

#include <algorithm>

namespace warpsim::oracle {
namespace {

Tick crossing(const Machine& machine) {
  return SmClock(machine.gpu.clock_mhz).cycles(machine.interconnect.latency, machine.interconnect.clock_mhz);
}

}  // namespace

MemoryPart::MemoryPart(const Machine& machine, const AddressMap& map, Policies& policies)
    : machine_(machine), map_(map) {
  for (unsigned side = 0; side < map.sides; ++side) {
    for (unsigned slice = 0; slice < map.slices; ++slice) {
      slices_.push_back({side, Cache<Line>(true, policies.make(&Plugin::replacement, "l2.replacement"))});
      slices_.back().cache.reset(machine.l2.size_kib * 8 / machine.l2.slices, machine.l2.ways);
    }
    for (unsigned channel = 0; channel < map.channels; ++channel)
      channels_.emplace_back(machine, map.partitions * map.sides * map.channels);
  }
}

void MemoryPart::accept(Message& message, Tick arrival) {
  slice_of(message.access.line(), message.l2_side).queues[1].push_back({&message, arrival, message.access.sectors()});
}

void MemoryPart::preload(std::uint64_t line) {
  const Location home = map_.locate(line);
  slice_of(line, home.side).cache.use(home.index, line).state.valid = whole_line;
}

std::deque<MemoryPart::Visit>* MemoryPart::Slice::oldest_queue() {
  std::deque<Visit>* oldest = nullptr;
  for (std::deque<Visit>& queue : queues) {
    if (!queue.empty() && (!oldest || queue.front().arrival < oldest->front().arrival)) oldest = &queue;
  }
  return oldest;
}

Tick MemoryPart::next_start(Slice& slice) {
  for (unsigned channel = 0; channel < map_.channels; ++channel) {
    if (!channels_[slice.side * map_.channels + channel].has_room_for_writes()) return to_ticks(never);
  }
  return slice.oldest_queue() ? std::max({now_, slice.free, slice.oldest_queue()->front().arrival}) : to_ticks(never);
}

void MemoryPart::run_until(Tick end) {
  while (true) {
    Slice& slice = *std::ranges::min_element(slices_, {}, [&](Slice& each) { return next_start(each); });
    Channel& channel = *std::ranges::min_element(channels_, {}, &Channel::next_decision);
    const Tick start = next_start(slice);
    if (std::min(start, channel.next_decision) >= end) return;
    now_ = std::min(start, channel.next_decision);
    start == now_ ? serve(slice) : channel.decide(rows_);
  }
}

Tick MemoryPart::occupancy(Slice& slice, const Visit& visit, bool is_home) const {
  const Machine::L2& l2 = machine_.l2;
  Message& message = *visit.message;
  const unsigned sectors = std::popcount(visit.sectors);
  const Tick moving = sectors * l2_cycles(32 / l2.bytes_per_cycle);
  if (is_fetch(message.kind)) return moving / std::min(machine_.fetch.l15_shared_by, machine_.gpu.sms);
  if (is_home && is_atomic(message.kind)) {
    const bool follows_its_like = std::exchange(slice.last_atomic, message.access) == message.access;
    message.reply.atomic_turns = message.repeats - !follows_its_like;
    const double sector =
        message.atomic_type == AtomicType::fp64 ? l2.fp64_atomic_sector_cycles : l2.atomic_sector_cycles;
    const double turn = message.atomic_type == AtomicType::integer ? l2.atomic_cycles : l2.float_atomic_cycles;
    return std::max({moving, sectors * l2_cycles(sector), message.reply.atomic_turns * l2_cycles(turn)});
  }
  Tick merging;
  for (unsigned sector = 0; sector < 4 && is_home && message.kind == RequestKind::write; ++sector) {
    if ((visit.sectors >> sector & 1) != 0 && (message.words >> 8 * sector & 0xff) != 0xff)
      merging += l2_cycles(l2.partial_write_cycles);
  }
  return std::max(moving + l2_cycles(is_home && message.kind == RequestKind::write), merging);
}

void MemoryPart::serve(Slice& slice) {
  Visit visit = slice.oldest_queue()->front();
  slice.oldest_queue()->pop_front();
  Message& message = *visit.message;
  const std::uint64_t line = message.access.line();
  const unsigned home = map_.locate(line).side;
  const Tick duration = occupancy(slice, visit, slice.side == home), hop = l2_cycles(machine_.l2.far_latency / 2.0);
  slice.free = now_ + duration;
  const Tick way_back = l2_cycles(machine_.l2.latency) + crossing(machine_);

  if (message.kind == RequestKind::fence || message.kind == RequestKind::parameter_fetch) {
    settle(*message.answered, nullptr, now_, way_back);
  } else if (slice.side == home) {
    const When data = serve_at_home(slice, visit);
    const Tick delay = (home == message.l2_side ? Tick() : hop) + (is_atomic(message.kind) ? duration : Tick());
    visit.copy ? settle(*visit.copy, data, now_, delay) : settle(*message.answered, data, now_, delay + way_back);
  } else {
    if (message.kind == RequestKind::read || message.kind == RequestKind::fetch) {
      Line& copy = use(slice, line, message.reply);
      visit.sectors &= ~copy.valid;
      if (visit.sectors != 0) visit.copy = start_fill(copy, visit.sectors);
      settle(*message.answered, copy.filled, now_, way_back);
    }
    visit.arrival = now_ + hop;
    if (visit.sectors != 0) slice_of(line, home).queues[0].push_back(visit);
  }
}

// Gives what the answer waits for.
When MemoryPart::serve_at_home(Slice& slice, const Visit& visit) {
  Message& message = *visit.message;
  const std::uint64_t line = message.access.line();
  Line& state = use(slice, line, message.reply);
  const SectorMask missing = visit.sectors & ~state.valid;
  if (message.kind == RequestKind::write) {
    state.written |= message.words & words_of(visit.sectors);
    state.valid |= whole_sectors(state.written);
  } else {
    message.reply.l2_misses = std::popcount(missing);
    const unsigned hinted = is_atomic(message.kind) ? 0 : message.l2_fetch_bytes;
    fetch(state, line, widened_to(missing, std::max(machine_.dram.min_access_bytes, hinted)), message.reply);
  }
  When data = message.kind == RequestKind::write || message.kind == RequestKind::prefetch ? nullptr : state.filled;
  if (!carries_data(message.kind)) {
    if (missing != 0 && message.l2_fetch_bytes == 256)
      fetch(use(slice, line ^ 1, message.reply), line ^ 1, whole_line, message.reply);
    return data;
  }
  const bool was_clean = state.dirty == 0;
  state.dirty |= visit.sectors;
  std::vector<Cache<Line>::Way*> dirty;
  for (auto& way : slice.cache.set(map_.locate(line).index)) {
    if (way.state.dirty != 0) dirty.push_back(&way);
  }
  std::ranges::sort(dirty, std::greater(), &Cache<Line>::Way::last_use);
  const unsigned most = machine_.l2.dirty_ways;
  if (was_clean && dirty.size() > most) clean_with_neighbours(*dirty[most]->line, dirty[most]->state, message.reply);
  return data;
}

MemoryPart::Line& MemoryPart::use(Slice& slice, std::uint64_t line, Reply& reply) {
  Cache<Line>::Way evicted;
  Line& state = slice.cache.use(map_.locate(line).index, line, &evicted).state;
  if (evicted.state.dirty != 0) clean_with_neighbours(*evicted.line, evicted.state, reply);
  return state;
}

// A line's data comes in the order that it was asked for.
When MemoryPart::start_fill(Line& state, SectorMask sectors) const {
  When data = unknown(), filled = unknown();
  settle(*filled, state.filled, now_, Tick());
  filled->after.emplace_back(data, Tick());
  state.filled = filled;
  state.valid |= sectors;
  return data;
}

void MemoryPart::fetch(Line& state, std::uint64_t line, SectorMask sectors, Reply& reply) {
  const SectorMask missing = sectors & ~state.valid;
  if (missing == 0) return;
  to_dram(false, line, missing, start_fill(state, missing), reply);
  reply.read_rows += std::exchange(rows_[false], 0);
}

void MemoryPart::clean_with_neighbours(std::uint64_t line, Line& state, Reply& reply) {
  clean(line, state, reply);
  for (const std::uint64_t other : {line ^ 1, line ^ 2, line ^ 3}) {
    const Location home = map_.locate(other);
    for (auto& way : slice_of(other, home.side).cache.set(home.index)) {
      if (way.line == other && way.state.dirty != 0) clean(other, way.state, reply);
    }
  }
}

void MemoryPart::clean(std::uint64_t line, Line& state, Reply& reply) {
  if (const SectorMask partial = state.dirty & ~state.valid; partial != 0 && machine_.l2.fills_partial_sectors) {
    to_dram(false, line, partial, nullptr, reply);
    state.valid |= partial;
  }
  to_dram(true, line, std::exchange(state.dirty, 0), nullptr, reply);
  reply.write_rows += std::exchange(rows_[true], 0);
}

void MemoryPart::to_dram(bool is_write, std::uint64_t line, SectorMask sectors, const When& data, Reply& reply) {
  const DramLocation place = map_.locate_in_dram(line);
  const Channel::Access access{place.bank, place.row, line, static_cast<unsigned>(std::popcount(sectors)), data};
  (is_write ? reply.dram_writes : reply.dram_reads) += channels_[place.channel].add(is_write, access, now_);
}

Memory::Memory(const Machine& machine, Policies& policies) : machine_(machine), map_(machine) {
  while (parts_.size() < map_.partitions) parts_.emplace_back(machine, map_, policies);
}

void Memory::cycle(Cycle now, const std::vector<Message*>& departed) {
  const SmClock clock(machine_.gpu.clock_mhz);
  for (Message* message : departed) {
    if (!host_lines_.contains(message->access.line())) {
      parts_[map_.locate(message->access.line()).partition].accept(*message, to_ticks(now) + crossing(machine_));
      continue;
    }
    Tick& free = link_free_[carries_data(message->kind)];
    Tick start = std::max(free, to_ticks(now));
    free = start + std::max<unsigned>(message->access.sector_count(), message->repeats) *
                       clock.nanoseconds(32 / machine_.gpu.host_link_gbs);
    if (is_atomic(message->kind)) {
      Tick& line_free = host_line_free_[message->access.line()];
      start = std::max(start, line_free);
      line_free = start + clock.nanoseconds(machine_.gpu.host_latency_ns);
    }
    message->reply.from_host = true;
    message->answered->own = start + clock.nanoseconds(machine_.gpu.host_latency_ns) + 2 * crossing(machine_) +
                             clock.cycles(machine_.l2.latency, machine_.l2.clock_mhz);
  }
  for (MemoryPart& part : parts_) part.run_until(to_ticks(now + 1) + crossing(machine_));
}

// The random cases copy less than L2 holds.
void Memory::pass_through_l2(Address address, std::uint64_t bytes) {
  for (std::uint64_t line = address / 128; line * 128 < address + bytes; ++line)
    parts_[map_.locate(line).partition].preload(line);
}

void Memory::map_host_memory(Address address, std::uint64_t bytes) {
  for (Address byte = address; byte < address + bytes; ++byte) host_lines_.insert(byte / 128);
}

}  // namespace warpsim::oracle

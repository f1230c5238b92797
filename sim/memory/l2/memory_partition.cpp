#include "sim/memory/l2/memory_partition.hpp"

namespace warpsim {
namespace {

// Rows open long after the access that caused it has been answered, so the next that reaches DRAM counts them.
void hand_over(std::uint64_t& rows, std::uint16_t& counted) {
  const std::uint64_t moved = std::min<std::uint64_t>(rows, UINT16_MAX - counted);
  counted += moved;
  rows -= moved;
}

}  // namespace

MemoryPartition::MemoryPartition(const Machine& machine, const AddressMap& map, Policies& policies)
    : map_(map),
      l2_(machine.l2),
      fetch_bytes_(machine.dram.min_access_bytes),
      fetch_sharers_(std::min(machine.fetch.l15_shared_by, machine.gpu.sms)),
      channels_(map.sides * map.channels, DramChannel(machine, map.sides * map.channels * map.partitions)) {
  const SmClock clock(machine.gpu.clock_mhz);
  const auto l2_cycles = [&](double count) { return clock.cycles(count, l2_.clock_mhz); };
  way_back_ = l2_cycles(l2_.latency) + clock.cycles(machine.interconnect.latency, machine.interconnect.clock_mhz);
  side_to_side_ = l2_cycles(l2_.far_latency / 2.0);
  sector_time_ = l2_cycles(sector_bytes / l2_.bytes_per_cycle);
  header_time_ = l2_cycles(1);
  partial_write_time_ = l2_cycles(l2_.partial_write_cycles);
  const Tick atomic_sector = l2_cycles(l2_.atomic_sector_cycles), float_turn = l2_cycles(l2_.float_atomic_cycles);
  atomic_times_[AtomicType::integer] = {atomic_sector, l2_cycles(l2_.atomic_cycles)};
  atomic_times_[AtomicType::floating] = {atomic_sector, float_turn};
  atomic_times_[AtomicType::fp64] = {l2_cycles(l2_.fp64_atomic_sector_cycles), float_turn};
  for (unsigned slice = 0; slice < map.sides * map.slices; ++slice) {
    slices_.push_back({slice / map.slices, Tags(policies.make(&Plugin::replacement, "l2.replacement"))});
    slices_.back().tags.reset(std::uint64_t{l2_.size_kib} * 1024 / line_bytes / l2_.slices, l2_.ways);
  }
}

void MemoryPartition::accept(Request& request, const Location& location, Tick arrival) {
  slice_at(request.l2_side, location).from_sms.push({&request, arrival, location, request.access.sectors()});
  next_event_ = std::min(next_event_, arrival);
}

Fifo<MemoryPartition::Visit>& MemoryPartition::Slice::first_queue() {
  if (from_other_side.empty()) return from_sms;
  return from_sms.empty() || from_other_side.front().arrival <= from_sms.front().arrival ? from_other_side : from_sms;
}

// A slice stands still while a channel of its side has no room for what it might evict. That is how DRAM holds stores
// back.
Tick MemoryPartition::next_start(Slice& slice) {
  const Fifo<Visit>& queue = slice.first_queue();
  if (queue.empty()) return to_ticks(never);
  for (const DramChannel& channel : std::span(channels_).subspan(slice.side * map_.channels, map_.channels)) {
    if (!channel.has_room_for_writes()) return to_ticks(never);
  }
  return std::max({now_, queue.front().arrival, slice.port.free_at()});
}

// Of events at one time, slices go first, and then the lowest-numbered.
[[gnu::flatten]] void MemoryPartition::run_until(Tick end) {
  while (true) {
    Slice* next_slice = nullptr;
    DramChannel* next_channel = nullptr;
    next_event_ = to_ticks(never);
    for (Slice& slice : slices_) {
      if (const Tick start = next_start(slice); start < next_event_)
        std::tie(next_event_, next_slice) = std::pair(start, &slice);
    }
    for (DramChannel& channel : channels_) {
      if (channel.next_event() < next_event_)
        std::tie(next_event_, next_channel) = std::pair(channel.next_event(), &channel);
    }
    if (next_event_ >= end) return;
    now_ = next_event_;
    next_channel ? step_channel(*next_channel) : serve(*next_slice);
  }
}

void MemoryPartition::step_channel(DramChannel& channel) {
  const std::optional<DramChannel::Transfer> transfer = channel.step();
  if (!transfer) return;
  (transfer->is_write ? write_rows_ : read_rows_) += transfer->opened_row;
  if (transfer->fill != no_fill) fills_.arrive(transfer->fill, transfer->done);
  fills_.forget_those_over(now_);
}

void MemoryPartition::serve(Slice& slice) {
  Fifo<Visit>& queue = slice.first_queue();
  const Visit visit = queue.front();
  queue.pop();
  Request& request = *visit.request;
  const bool is_home = slice.side == visit.home.side;
  // Atomics on one address take turns: the lanes of a request, and a request with the one before.
  if (is_home && is_atomic(request.kind))
    request.reply.atomic_turns =
        request.repeats - 1 + (std::exchange(slice.last_atomic, request.access) == request.access);
  const Tick duration = service_time(slice, visit);
  slice.port.reserve(now_, duration);
  slice.busy += duration;

  const Tick crossing_back = slice.side == request.l2_side ? Tick() : side_to_side_;
  Waiter waiter{.request = &request, .delay = crossing_back + way_back_};
  if (visit.copy != no_fill) waiter = {.fill = visit.copy, .delay = crossing_back};
  if (is_atomic(request.kind)) waiter.delay += duration;

  if (request.kind == RequestKind::fence || request.kind == RequestKind::parameter_fetch) {
    fills_.wait(no_fill, waiter, now_);
  } else if (!is_home) {
    pass_on(slice, visit);
  } else {
    carries_data(request.kind) ? write(slice, visit, waiter) : read(slice, visit, waiter);
  }
}

// A store's header comes in by the same wires as its data.
Tick MemoryPartition::service_time(const Slice& slice, const Visit& visit) const {
  const Request& request = *visit.request;
  const unsigned sectors = std::popcount(visit.sectors);
  const Tick moving = sectors * sector_time_;
  if (is_fetch(request.kind)) return moving / fetch_sharers_;
  if (slice.side != visit.home.side || !carries_data(request.kind)) return moving;
  if (is_atomic(request.kind)) {
    const auto [each_sector, each_turn] = atomic_times_[request.atomic_type];
    return std::max({moving, sectors * each_sector, request.reply.atomic_turns * each_turn});
  }
  const unsigned partial = std::popcount<SectorMask>(visit.sectors & ~whole_sectors(request.words));
  return std::max(moving + header_time_, partial * partial_write_time_);
}

void MemoryPartition::pass_on(Slice& near, Visit visit) {
  Request& request = *visit.request;
  visit.arrival = now_ + side_to_side_;
  if (!carries_data(request.kind) && request.kind != RequestKind::prefetch) {
    const std::uint64_t line = request.access.line();
    Line& copy = enter(near.tags.hashed_set(visit.home.index), line, request.reply);
    visit.sectors &= ~copy.valid;
    if (visit.sectors != 0) visit.copy = start_fill(copy, {line, near.side}, visit.sectors);
    fills_.wait(fills_.find({line, near.side}, copy.fill), {.request = &request, .delay = way_back_}, now_);
    fills_.forget_those_over(now_);
    if (visit.sectors == 0) return;
  }
  slice_at(visit.home.side, visit.home).from_other_side.push(visit);
}

void MemoryPartition::read(Slice& home, const Visit& visit, const Waiter& waiter) {
  Request& request = *visit.request;
  const std::uint64_t line = request.access.line();
  Line& state = enter(home.tags.hashed_set(visit.home.index), line, request.reply);
  const SectorMask missing = visit.sectors & ~state.valid;
  request.reply.l2_misses = std::popcount(missing);
  const SectorMask wanted = widened_to(missing, std::max<unsigned>(fetch_bytes_, request.l2_fetch_bytes));
  const FillId awaited = fill(state, {line, home.side}, wanted, request.reply);
  if (missing != 0 && request.l2_fetch_bytes > line_bytes) {
    Line& neighbour = enter(home.tags.hashed_set(visit.home.index ^ 1), line ^ 1, request.reply);
    fill(neighbour, {line ^ 1, home.side}, whole_line, request.reply);
  }
  fills_.wait(request.kind == RequestKind::prefetch ? no_fill : awaited, waiter, now_);
}

// A store needs nothing from DRAM, so Nsight Compute counts it as a hit.
void MemoryPartition::write(Slice& home, const Visit& visit, const Waiter& waiter) {
  Request& request = *visit.request;
  const std::uint64_t line = request.access.line();
  const Tags::Set set = home.tags.hashed_set(visit.home.index);
  Line& state = enter(set, line, request.reply);
  FillId awaited = no_fill;
  if (is_atomic(request.kind)) {
    const SectorMask missing = visit.sectors & ~state.valid;
    request.reply.l2_misses = std::popcount(missing);
    awaited = fill(state, {line, home.side}, widened_to(missing, fetch_bytes_), request.reply);
  } else {
    state.written |= request.words & words_of(visit.sectors);
    state.valid |= whole_sectors(state.written);
  }
  const bool was_clean = state.dirty == 0;
  if (const SectorMask unpaid = visit.sectors & ~state.dirty; prepaying_ && unpaid != 0) {
    request.reply.dram_writes += send_to_dram(line, unpaid, true);
    hand_over(write_rows_, request.reply.write_rows);
    state.prepaid |= unpaid;
  }
  state.dirty |= visit.sectors;
  if (was_clean) {
    ++lines_dirtied_;
    limit_dirty_lines(set, request.reply);
  }
  fills_.wait(awaited, waiter, now_);
}

MemoryPartition::Line& MemoryPartition::enter(Tags::Set set, std::uint64_t line, Reply& reply) {
  Tags::Entry evicted;
  Line& state = set.touch(line, evicted);
  if (evicted.state.dirty != 0) clean_piece(evicted.line, evicted.state, reply);
  return state;
}

// Gives the fill after which the line has those sectors.
FillId MemoryPartition::fill(Line& state, Fills::Target target, SectorMask sectors, Reply& reply) {
  const SectorMask missing = sectors & ~state.valid;
  if (missing == 0) return fills_.find(target, state.fill);
  const FillId id = start_fill(state, target, missing);
  reply.dram_reads += send_to_dram(target.line, missing, false, id);
  hand_over(read_rows_, reply.read_rows);
  return id;
}

FillId MemoryPartition::start_fill(Line& state, Fills::Target target, SectorMask sectors) {
  const FillId id = fills_.start(target, fills_.find(target, state.fill), now_);
  state.fill = id % bit(Fills::kept_bits);
  state.valid |= sectors;
  return id;
}

// The least recently used of too many is written back, and stays.
void MemoryPartition::limit_dirty_lines(Tags::Set set, Reply& reply) {
  unsigned dirty = 0;
  for (Tags::Entry& entry : set.entries) {
    if (entry.state.dirty != 0 && ++dirty > l2_.dirty_ways) return clean_piece(entry.line, entry.state, reply);
  }
}

// A line takes along the dirty lines beside it in its DRAM row, which then opens once for them all.
void MemoryPartition::clean_piece(std::uint64_t line, Line& state, Reply& reply) {
  write_back(line, state, reply);
  for (unsigned step = 1; step < AddressMap::lines_per_piece; ++step) {
    const Location place = map_.locate(line ^ step);
    if (Line* beside = slice_at(place.side, place).tags.hashed_set(place.index).find(line ^ step))
      write_back(line ^ step, *beside, reply);
  }
}

void MemoryPartition::write_back(std::uint64_t line, Line& state, Reply& reply) {
  const SectorMask sectors = state.dirty & ~state.prepaid;
  state.dirty = state.prepaid = 0;
  if (sectors == 0) return;
  // ECC is worked out from a whole sector.
  if (const SectorMask partial = sectors & ~state.valid; partial != 0 && l2_.fills_partial_sectors) {
    reply.dram_reads += send_to_dram(line, partial, false);
    state.valid |= partial;
  }
  reply.dram_writes += send_to_dram(line, sectors, true);
  hand_over(write_rows_, reply.write_rows);
}

// Gives the sectors that will cross the bus.
unsigned MemoryPartition::send_to_dram(std::uint64_t line, SectorMask sectors, bool is_write, FillId fill) {
  const auto [channel, bank, row] = map_.locate_in_dram(line);
  const auto count = static_cast<unsigned>(std::popcount(sectors));
  const DramAccess access{now_, row, line / AddressMap::lines_per_piece, bank, count, fill};
  return is_write ? channels_[channel].write(access) : channels_[channel].read(access);
}

void MemoryPartition::preload(std::uint64_t line, const Location& location, bool is_dirty) {
  Tags::Entry evicted;
  Line& state = slice_at(location.side, location).tags.hashed_set(location.index).touch(line, evicted);
  state.valid = whole_line;
  if (is_dirty) state.dirty = whole_line;
}

void MemoryPartition::empty() {
  for (Slice& slice : slices_) slice.tags.clear();
  for (DramChannel& channel : channels_) channel.drop_writes();
}

void MemoryPartition::add_work_done(std::vector<Tick>& of_slices, DramChannel::Work& of_channels) const {
  for (const Slice& slice : slices_) of_slices.push_back(slice.busy);
  for (const DramChannel& channel : channels_) {
    of_channels.bus += channel.work_done().bus;
    of_channels.rows += channel.work_done().rows;
  }
}

}  // namespace warpsim

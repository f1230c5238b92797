// What an SM sends over the interconnect, and what comes back.
#pragma once

#include "sim/core/time.hpp"
#include "sim/stats/tally.hpp"
#include "sim/stream/access.hpp"

namespace warpsim {

enum class RequestKind : std::uint8_t {
  read,
  atomic,
  fence,
  write,
  reduction,
  prefetch,         // brings sectors into L2 only
  fetch,            // of instructions or constants
  parameter_fetch,  // of constant bank 0, which the launch has just written to L2
};

// An instruction waits for the reply to these. The other accesses are only acknowledged.
constexpr bool is_awaited(RequestKind kind) {
  return kind == RequestKind::read || kind == RequestKind::atomic || kind == RequestKind::fence;
}
constexpr bool is_fetch(RequestKind kind) { return kind == RequestKind::fetch || kind == RequestKind::parameter_fetch; }
constexpr bool is_atomic(RequestKind kind) { return kind == RequestKind::atomic || kind == RequestKind::reduction; }
constexpr bool carries_data(RequestKind kind) { return kind == RequestKind::write || is_atomic(kind); }

// Numbers one of an SM's requests among those that return in order, from 1.
enum class Ticket : std::uint64_t { none };

// On whose behalf a request is made, for the statistics and for knowing when a kernel's last store has landed.
struct Requester {
  Tallies* tallies;
  InstructionIndex instruction;
  std::uint32_t launch;
};

struct Reply {
  Tick arrival = to_ticks(never);  // back at the SM
  // Sectors.
  std::uint8_t l2_misses = 0, dram_reads = 0, dram_writes = 0;
  std::uint8_t atomic_turns = 0;
  bool from_host = false;
  std::uint16_t read_rows = 0, write_rows = 0;  // that DRAM opened

  bool is_known() const { return arrival != to_ticks(never); }
};

struct Request {
  LineAccess access;
  Requester requester;
  RequestKind kind;
  AtomicType atomic_type = AtomicType::integer;
  std::uint8_t repeats = 1;          // of an atomic on one address
  std::uint8_t l2_side = 0;          // that the SM is wired to
  std::uint16_t l2_fetch_bytes = 0;  // that a hint asks for on a miss
  WordMask words = all_words;        // that a write covers
  Ticket last_store = Ticket::none;  // before a fence
  Tick departure{};
  Reply reply{};
};

}  // namespace warpsim

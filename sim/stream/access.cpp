#include "sim/stream/access.hpp"

#include <algorithm>
#include <vector>

#include "base/bits.hpp"

namespace warpsim {
namespace {

constexpr unsigned banks = 32;

// Gives the line's place. `beyond` is past every line so far. Addresses tend to rise, which spares a search.
unsigned add_sector(Address address, MemoryAccess& access, std::uint64_t& beyond) {
  const std::uint64_t line = address / line_bytes;
  const auto sector = static_cast<SectorMask>(1U << (address / sector_bytes % sectors_per_line));
  // Newest first: neighbouring lanes tend to share a line.
  for (unsigned i = line < beyond ? access.line_count : 0; i-- > 0;) {
    if (access.line_storage[i].line() != line) continue;
    access.line_storage[i].add(sector);
    return i;
  }
  access.line_storage[access.line_count] = LineAccess(line, sector);
  access.words[access.line_count] = 0;
  beyond = std::max(beyond, line + 1);
  return access.line_count++;
}

// Of the bytes from an offset in a line, which may run past its end.
WordMask words_covered(unsigned offset, unsigned bytes) {
  const unsigned first = offset / word_bytes, end = std::min(divide_up(offset + bytes, word_bytes), words_per_line);
  return bit(end) - bit(first);
}

void add_element(Address address, unsigned bytes, MemoryAccess& access, std::uint64_t& beyond) {
  const unsigned place = add_sector(address, access, beyond);
  if (access.has_words) access.words[place] |= words_covered(address % line_bytes, bytes);
}

// A bank gives one element a pass, to every lane that wants it. Elements wider than a bank span neighbouring banks.
unsigned conflict_passes(LaneMask lanes, const LaneAddresses& addresses, unsigned element_bytes, bool broadcast) {
  const unsigned shift = std::countr_zero(element_bytes);
  const unsigned bank_mask = (line_bytes >> shift) - 1;
  std::array<LaneMask, banks> served{};
  unsigned passes = 0;
  Address beyond = 0;  // addresses tend to rise, and one past all before it cannot be a repeat
  for (const unsigned lane : SetBits(lanes)) {
    const Address element = addresses[lane] >> shift;
    if (broadcast && element + 1 == beyond) continue;
    LaneMask& bank = served[element & bank_mask];
    bool repeated = false;
    for (const unsigned earlier : SetBits(broadcast && element < beyond ? bank : 0))
      repeated |= addresses[earlier] >> shift == element;
    if (repeated) continue;
    beyond = std::max(beyond, element + 1);
    bank |= LaneMask{1} << lane;
    passes = std::max<unsigned>(passes, std::popcount(bank));
  }
  return passes;
}

bool pairs_agree(LaneMask active, const LaneAddresses& addresses, unsigned partner) {
  for (const unsigned lane : SetBits(active)) {
    if ((active >> (lane ^ partner) & 1) && addresses[lane] != addresses[lane ^ partner]) return false;
  }
  return true;
}

// 8-byte accesses go a half-warp at a time and 16-byte ones a quarter, or twice as many lanes where each lane shares
// its address with its neighbour (CUDA C Programming Guide 8.0, G.3.3, and NVIDIA's answers in its developer forum).
unsigned bank_passes(const AccessShape& shape, LaneMask active, const LaneAddresses& addresses) {
  const unsigned element_bytes = std::max(shape.bytes, word_bytes);
  unsigned group = line_bytes / element_bytes;
  if (group < warp_size && (pairs_agree(active, addresses, 1) || pairs_agree(active, addresses, 2))) group *= 2;
  const bool broadcast = !shape.atomic || shape.space != Space::shared;
  unsigned passes = 0;
  for (unsigned first = 0; first < warp_size; first += group) {
    passes += conflict_passes(active & (first_lanes(group) << first), addresses, element_bytes, broadcast);
  }
  // An atomic goes a word at a time.
  return broadcast ? passes : passes * (element_bytes / word_bytes);
}

bool has_wide_banks(const AccessShape& shape) { return shape.space == Space::shared && shape.bank_bytes > word_bytes; }

// Kepler's banks are 8 bytes wide. Successive words still lie in successive banks, and one pass gives a bank's two
// words of an aligned 256 bytes (CUDA C Programming Guide 8.0, G.4.3).
unsigned wide_bank_passes(const AccessShape& shape, LaneMask active, const LaneAddresses& addresses) {
  const unsigned row_bytes = banks * shape.bank_bytes, words = divide_up(shape.bytes, word_bytes);
  std::array<std::vector<Address>, banks> rows;
  for (const unsigned lane : SetBits(active)) {
    for (unsigned word = 0; word < words; ++word) {
      std::vector<Address>& of_bank = rows[(addresses[lane] / word_bytes + word) % banks];
      const Address row = addresses[lane] / row_bytes;
      if (shape.atomic || std::ranges::count(of_bank, row) == 0) of_bank.push_back(row);
    }
  }
  return std::ranges::max_element(rows, {}, &std::vector<Address>::size)->size();
}

unsigned most_lanes_on_one_address(LaneMask active, const LaneAddresses& addresses) {
  unsigned most = 1;
  while (active != 0) {
    const Address address = addresses[std::countr_zero(active)];
    LaneMask same = 0;
    for (const unsigned lane : SetBits(active)) same |= LaneMask{addresses[lane] == address} << lane;
    most = std::max<unsigned>(most, std::popcount(same));
    active &= ~same;
  }
  return most;
}

// Local memory is interleaved: word w of all 32 threads makes line w.
void coalesce_local(unsigned bytes, LaneMask active, const LaneAddresses& addresses, MemoryAccess& access) {
  const unsigned words = divide_up(bytes, word_bytes);
  std::uint64_t beyond = 0;
  for (unsigned word = 0; word < words; ++word) {
    for (const unsigned lane : SetBits(active)) {
      add_element((addresses[lane] / word_bytes + word) * line_bytes + lane * word_bytes, word_bytes, access, beyond);
    }
  }
  access.passes = words;
}

// The commonest access of all needs no look at its lanes.
bool coalesce_contiguous(const AccessShape& shape, LaneMask active, Address first, MemoryAccess& access) {
  const bool from_lane_zero = active != 0 && (active & (active + 1)) == 0;
  if (!from_lane_zero || shape.atomic || has_wide_banks(shape) || shape.space == Space::local ||
      first % shape.bytes != 0)
    return false;
  const unsigned bytes = std::popcount(active) * shape.bytes;
  access.clear();
  access.space = shape.space;
  access.passes = divide_up(bytes, line_bytes);
  if (shape.space == Space::shared) return true;
  const unsigned sectors = divide_up<unsigned>(first % sector_bytes + bytes, sector_bytes);
  std::uint64_t wanted = (bit(sectors) - 1) << (first / sector_bytes % sectors_per_line);
  for (std::uint64_t line = first / line_bytes; wanted != 0; wanted >>= sectors_per_line) {
    access.line_storage[access.line_count++] = LineAccess(line++, wanted & whole_line);
  }
  access.has_words = shape.stores && (first | bytes) % sector_bytes != 0;
  for (unsigned i = 0, offset = first % line_bytes, left = bytes; access.has_words && i < access.line_count;
       ++i, offset = 0) {
    access.words[i] = words_covered(offset, left);
    left -= std::min(left, line_bytes - offset);
  }
  return true;
}

void coalesce_lanes(const AccessShape& shape, LaneMask active, const LaneAddresses& addresses, MemoryAccess& access) {
  access.clear();
  access.space = shape.space;
  if (active == 0) return;
  access.has_words = shape.stores && shape.space != Space::shared;
  if (shape.space == Space::local) return coalesce_local(shape.bytes, active, addresses, access);
  access.passes =
      has_wide_banks(shape) ? wide_bank_passes(shape, active, addresses) : bank_passes(shape, active, addresses);
  if (shape.space == Space::shared) return;
  std::uint64_t beyond = 0;
  for (const unsigned lane : SetBits(active)) add_element(addresses[lane], shape.bytes, access, beyond);
  // L1 reads and rewrites each sector in which a store changes part of a word. Fitted to HeCBench's fma and distort.
  if (shape.stores && shape.bytes < word_bytes)
    access.passes = std::max<unsigned>(access.passes, 3 * access.sector_count() / 2);
  if (shape.atomic) access.repeats = most_lanes_on_one_address(active, addresses);
}

}  // namespace

void coalesce_constants(std::span<const ConstantAddress> different_addresses, MemoryAccess& access) {
  access.clear();
  access.passes = different_addresses.size();
  std::uint64_t beyond = 0;
  for (const ConstantAddress address : different_addresses) add_sector(address, access, beyond);
}

void coalesce(const AccessShape& shape, LaneMask active, const LaneAddresses& addresses, MemoryAccess& access) {
  if (active == all_lanes) {
    const Address stride = addresses[1] - addresses[0];
    Address irregular = 0;
    for (unsigned lane = 1; lane < warp_size; ++lane) irregular |= (addresses[lane] - addresses[lane - 1]) ^ stride;
    if (irregular == 0) return coalesce(shape, active, addresses[0], static_cast<std::int64_t>(stride), access);
  }
  coalesce_lanes(shape, active, addresses, access);
}

void coalesce(const AccessShape& shape, LaneMask active, Address first, std::int64_t stride, MemoryAccess& access) {
  if (stride == shape.bytes && coalesce_contiguous(shape, active, first, access)) return;
  if (stride == 0 && active == all_lanes && coalesce_contiguous(shape, 1, first, access)) {
    access.passes = divide_up(shape.bytes, 2 * word_bytes);  // every lane has its neighbour's address
    return;
  }
  LaneAddresses addresses;
  for (const unsigned lane : SetBits(active)) {
    addresses[lane] = first;
    first += stride;
  }
  coalesce_lanes(shape, active, addresses, access);
}

}  // namespace warpsim

// Spreads consecutive lines over sets, slices or channels. Each run of `count` lines covers them all once, and starts
// at a hashed place, so that power-of-two strides do not pile up on one.
#pragma once

#include <cstdint>

namespace warpsim {

// Fibonacci hashing.
constexpr std::uint64_t hash_below(std::uint64_t number, std::uint64_t limit) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  const std::uint64_t fraction = number * golden_ratio >> 32;
  return fraction * limit >> 32;
}

class Interleave {
 public:
  struct Place {
    unsigned unit;
    std::uint64_t line;  // among that unit's lines
  };

  explicit Interleave(unsigned count) : count_(count) {}

  Place place(std::uint64_t line) const {
    if (count_ == 1) return {0, line};
    const std::uint64_t run = line / count_;
    const std::uint64_t unit = hash_below(run, count_) + line % count_;
    return {static_cast<unsigned>(unit < count_ ? unit : unit - count_), run};
  }

 private:
  std::uint64_t count_;
};

}  // namespace warpsim

// Greedy: stay with one warp until it stalls, then turn to the oldest (Rogers et al., MICRO 2012) or, as Turing and
// Ampere do, the youngest (Huerta et al., arXiv 2503.20481).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <warpsim/plugin.hpp>

namespace warpsim {

enum class Then { oldest, youngest };

template <Then then>
class Greedy final : public WarpScheduler {
 public:
  void on_start(unsigned slot) override {
    ++started_;
    rank_[slot] = (then == Then::youngest ? started_ : ~started_) * warp_slots + slot;
    current_ &= ~(WarpSet{1} << slot);
    if constexpr (then == Then::youngest) promote_overdue(slot);
  }

  unsigned pick(const Offer& offer) override {
    if ((offer.eligible & current_) == 0) {
      std::uint64_t best = 0;
      for (WarpSet left = offer.eligible; left != 0; left &= left - 1)
        best = std::max(best, rank_[std::countr_zero(left)]);
      current_ = WarpSet{1} << best % warp_slots;
    }
    return std::countr_zero(current_);
  }

 private:
  // An estimate. Hardware does not let a long-running block starve while short ones come and go.
  static constexpr unsigned patience = 16;

  // Once that many warps have started after it, a warp goes before them, oldest first.
  void promote_overdue(unsigned newcomer) {
    const unsigned slot = std::exchange(recent_slots_[started_ % patience], newcomer);
    if (started_ > patience && rank_[slot] / warp_slots == started_ - patience)
      rank_[slot] = ~started_ * warp_slots + slot;
  }

  WarpSet current_ = 0;
  std::uint64_t started_ = 0;
  std::array<std::uint64_t, warp_slots> rank_{};  // the slot is in the low bits
  std::array<unsigned, patience> recent_slots_{};
};

}  // namespace warpsim

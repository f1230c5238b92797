// Data on its way into a memory partition's slices, and who waits for it: what other caches call MSHRs.
#pragma once

#include <vector>

#include "base/bits.hpp"
#include "sim/core/fifo.hpp"
#include "sim/memory/request.hpp"

namespace warpsim {

// Counts a partition's fills from 1.
using FillId = std::uint64_t;
inline constexpr FillId no_fill = 0;

// A request to be answered, or else another fill, `delay` after the data is there.
struct Waiter {
  Request* request = nullptr;
  FillId fill = no_fill;
  Tick delay;
};

class Fills {
 public:
  // A line keeps only this many bits of its fill's number.
  static constexpr unsigned kept_bits = 20;

  // A line at its home, or its copy on another side. Kept numbers repeat, and one must never be taken for the other's:
  // a home that waited for its own copy would wait for ever.
  struct Target {
    std::uint64_t line;
    unsigned side;

    bool operator==(const Target&) const = default;
  };

  // Its newest fill, unless that is over.
  FillId find(Target target, std::uint64_t kept) const {
    const std::uint64_t position = (kept - first_) % bit(kept_bits);
    return position < fills_.size() && fills_[position].target == target ? first_ + position : no_fill;
  }

  // It ends no sooner than the line's `earlier` one.
  FillId start(Target target, FillId earlier, Tick now) {
    const FillId id = first_ + fills_.size();
    fills_.push({target, now, 2});
    wait(earlier, {.fill = id}, now);
    return id;
  }

  void wait(FillId id, const Waiter& waiter, Tick now) {
    if (id == no_fill) return wake(waiter, now);
    Fill& fill = fills_[id - first_];
    if (fill.awaited == 0) return wake(waiter, std::max(fill.ready, now));
    if (free_ == no_link) {
      free_ = links_.size();
      links_.push_back({{}, no_link});
    }
    const std::uint32_t link = free_;
    free_ = links_[link].next;
    links_[link] = {waiter, fill.waiters};
    fill.waiters = link;
  }

  // One of the things that it awaits will have happened by then.
  void arrive(FillId id, Tick time) {
    Fill& fill = fills_[id - first_];
    fill.ready = std::max(fill.ready, time);
    if (--fill.awaited > 0) return;
    while (fill.waiters != no_link) {
      const std::uint32_t link = fill.waiters;
      fill.waiters = links_[link].next;
      wake(links_[link].waiter, fill.ready);
      links_[link].next = free_;
      free_ = link;
    }
  }

  void forget_those_over(Tick now) {
    for (; !fills_.empty() && fills_.front().awaited == 0 && fills_.front().ready <= now; ++first_) fills_.pop();
  }

 private:
  static constexpr std::uint32_t no_link = ~std::uint32_t{0};

  struct Fill {
    Target target;
    Tick ready;
    unsigned awaited;  // its own data, and the earlier fill
    std::uint32_t waiters = no_link;
  };

  struct Link {
    Waiter waiter;
    std::uint32_t next;
  };

  void wake(const Waiter& waiter, Tick time) {
    waiter.request ? void(waiter.request->reply.arrival = time + waiter.delay)
                   : arrive(waiter.fill, time + waiter.delay);
  }

  Fifo<Fill> fills_;
  FillId first_ = 1;
  std::vector<Link> links_;
  std::uint32_t free_ = no_link;
};

}  // namespace warpsim

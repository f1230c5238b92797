#include "sim/sm/resident_block.hpp"

#include "base/bits.hpp"
#include "sim/sm/partition.hpp"

namespace warpsim {

Tally& ResidentBlock::bind(Worker worker) {
  Tally& tally = launch_.code->tallies().of(worker);
  if (tally_ == &tally && operations_ == tally.counters.size()) return tally;
  tally_ = &tally;
  operations_ = tally.counters.size();
  for (Warp* warp : warps_) {
    if (warp) warp->bind(tally);
  }
  return tally;
}

void ResidentBlock::add(Warp& warp) {
  warps_[warp.index] = &warp;
  ended_at_ = never;
  barriers_.add_warp();
  ++resident_;
}

void ResidentBlock::arrive(Warp& warp, const BarrierArrival& arrival, Cycle now) {
  release(barriers_.arrive(warp.index, arrival), now);
}

void ResidentBlock::on_finish(Cycle now) { release(barriers_.finish_warp(), now); }

void ResidentBlock::on_leave(const Warp& warp, Cycle now) {
  warps_[warp.index] = nullptr;
  if (--resident_ == 0) ended_at_ = now;
}

void ResidentBlock::release(BlockBarriers::Warps warps, Cycle now) {
  for (const unsigned index : SetBits(warps)) {
    Warp& warp = *warps_[index];
    warp.hold.until = now + barrier_cycles_;
    warp.partition->reconsider(warp);
  }
}

}  // namespace warpsim

// The memory instructions that a partition has issued and the load/store unit has not yet taken.
#pragma once

#include <vector>

#include "sim/memory/request.hpp"
#include "sim/sm/warp.hpp"

namespace warpsim {

// Whom to tell when an access is done.
struct Issuer {
  Warp* warp;
  InstructionIndex instruction;
  ScoreboardEntry async_entry;
};

struct QueuedAccess {
  Issuer issuer;
  Cycle available;
  RequestKind kind;
  StepDetail detail;
};

class MemoryQueue {
 public:
  explicit MemoryQueue(unsigned depth) : entries_(depth + 1), depth_(depth) {}

  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == depth_; }
  QueuedAccess& front() { return entries_[head_]; }

  // The entry that the next push adds. An instruction writes its addresses straight into it.
  QueuedAccess& spare() { return entries_[tail_]; }

  void push() {
    tail_ = tail_ == depth_ ? 0 : tail_ + 1;
    ++size_;
  }

  void pop() {
    head_ = head_ == depth_ ? 0 : head_ + 1;
    --size_;
  }

 private:
  std::vector<QueuedAccess> entries_;
  unsigned depth_;
  unsigned head_ = 0, tail_ = 0, size_ = 0;
};

}  // namespace warpsim

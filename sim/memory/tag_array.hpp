// The tags of a set-associative cache. `State` is what it keeps about a line.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>
#include <warpsim/plugin.hpp>

#include "base/error.hpp"
#include "sim/memory/interleave.hpp"

namespace warpsim {

template <typename State>
class TagArray {
 public:
  struct Entry {
    static constexpr std::uint64_t no_line = (std::uint64_t{1} << 58) - 1;

    std::uint64_t line : 58 = no_line;
    std::uint64_t way : 6 = 0;  // as a policy knows it
    State state{};
  };

  // The entries of one set, most recently used first.
  class Set {
   public:
    Set(std::span<Entry> ways, unsigned number, Replacement* policy)
        : entries(ways), number_(number), policy_(policy) {}

    // Null if it is absent. This does not count as a use.
    State* find(std::uint64_t line) const {
      const auto found = std::ranges::find_if(entries, [=](const Entry& entry) { return entry.line == line; });
      return found == entries.end() ? nullptr : &found->state;
    }

    // The line's state, which is blank if it was absent. In that case `evicted` gets the entry that made room.
    State& touch(std::uint64_t line, Entry& evicted) {
      if (policy_) [[unlikely]]
        return touch_by_policy(line, evicted);
      // The set is shifted down as it is searched.
      Entry moving = entries[0];
      for (std::size_t next = 1; moving.line != line && next < entries.size(); ++next) std::swap(moving, entries[next]);
      if (moving.line != line) replace(moving, line, evicted);
      entries[0] = moving;
      return entries[0].state;
    }

    // The line just touched is to be the next to go.
    void demote_newest() {
      if (!policy_) std::rotate(entries.begin(), entries.begin() + 1, entries.end());
    }

    std::span<Entry> entries;

   private:
    static void replace(Entry& entry, std::uint64_t line, Entry& evicted) {
      evicted = entry;
      entry.line = line;
      entry.state = {};
    }

    [[gnu::noinline]] State& touch_by_policy(std::uint64_t line, Entry& evicted) {
      auto found = std::ranges::find_if(entries, [=](const Entry& entry) { return entry.line == line; });
      const bool hit = found != entries.end();
      if (!hit) {
        const unsigned way = entries.back().line == Entry::no_line ? entries.back().way : policy_->victim(number_);
        found = std::ranges::find_if(entries, [=](const Entry& entry) { return entry.way == way; });
        if (found == entries.end()) throw InputError("the replacement policy chose way {} of {}", way, entries.size());
        replace(*found, line, evicted);
      }
      policy_->on_use({number_, static_cast<unsigned>(found->way), line, hit});
      std::rotate(entries.begin(), found, found + 1);
      return entries[0].state;
    }

    unsigned number_;
    Replacement* policy_;
  };

  // With no policy, the least recently used line makes room.
  explicit TagArray(std::unique_ptr<Replacement> policy = nullptr) : policy_(std::move(policy)) {}

  // Empties the cache and gives it a new shape. Memory is taken at first use: many caches see none.
  void reset(unsigned lines, unsigned ways) {
    ways_ = std::min(lines, ways);
    set_count_ = lines == 0 ? 0 : lines / ways_;
    clear();
  }

  void clear() {
    entries_.clear();
    if (policy_) policy_->reset(set_count_, ways_);
  }

  bool has_capacity() const { return set_count_ > 0; }

  // `index` numbers the lines that can come to this cache.
  Set hashed_set(std::uint64_t index) { return set(Interleave(set_count_).place(index).unit); }
  Set unhashed_set(std::uint64_t index) { return set(index % set_count_); }

 private:
  Set set(unsigned number) {
    if (entries_.empty()) [[unlikely]]
      allocate();
    return {{&entries_[std::size_t{number} * ways_], ways_}, number, policy_.get()};
  }

  // Lines enter at the least recent end, so that the ways fill in order.
  [[gnu::noinline]] void allocate() {
    entries_.resize(std::size_t{set_count_} * ways_);
    if (!policy_) return;
    for (std::size_t i = 0; i < entries_.size(); ++i) entries_[i].way = ways_ - 1 - i % ways_;
  }

  std::unique_ptr<Replacement> policy_;
  unsigned set_count_ = 0, ways_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace warpsim

#include "base/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>

namespace warpsim {
namespace {

constexpr std::size_t longest_word_quoted = 80, most_words_listed = 12;

// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1])});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], before[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    pieces.emplace_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string loose_name(std::string_view name) {
  std::string loose = lower_case(name);
  std::erase_if(loose, [](char c) { return c == ' ' || c == '\t' || c == '-' || c == '_'; });
  return loose;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string unknown_word(std::string_view what, std::string_view word, std::span<const std::string> valid) {
  word = word.substr(0, longest_word_quoted);
  std::string unknown = fmt::format("unknown {} \"{}\"", what, word);
  if (valid.empty()) return unknown;
  const std::string typed = loose_name(word);
  // A word that is part of a valid one ("clock" in "gpu.clock_mhz") is nearer than any misspelling.
  const auto distance = [&](const std::string& candidate) {
    const std::string loose = loose_name(candidate);
    return std::pair(typed.size() < 3 || loose.find(typed) == std::string::npos, edit_distance(typed, loose));
  };
  const std::string& nearest = *std::ranges::min_element(valid, {}, distance);
  if (const auto [is_no_part, edits] = distance(nearest);
      !is_no_part || edits <= std::max<std::size_t>(2, (typed.size() + 1) / 3))
    return fmt::format(R"({}; did you mean "{}"?)", unknown, nearest);
  return valid.size() > most_words_listed ? unknown
                                          : fmt::format("{}; expected one of: {}", unknown, fmt::join(valid, ", "));
}

}  // namespace warpsim

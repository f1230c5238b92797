// Names and numbers as people type them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warpsim {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

// The non-empty pieces between any of the separators.
std::vector<std::string> split(std::string_view text, std::string_view separators);

// A name without case, spaces, hyphens or underscores: "RTX 2080-Ti" becomes "rtx2080ti".
std::string loose_name(std::string_view name);

// A finite decimal number that fills the whole text.
std::optional<double> parse_number(std::string_view text);

// `unknown class "fp23"; did you mean "fp32"?`, if a valid word is near. Failing that it lists them, if they are few.
std::string unknown_word(std::string_view what, std::string_view word, std::span<const std::string> valid);

}  // namespace warpsim

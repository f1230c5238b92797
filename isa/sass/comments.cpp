#include "isa/sass/comments.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "isa/sass/statement.hpp"

namespace warpsim {
namespace {

// An address, /*01f0*/, or half an encoding, /* 0x000fe20000000f00 */.
void read_block_comment(std::string_view text, SassLine& line) {
  constexpr std::size_t address_digits = 4, encoding_characters = 18;
  text = trimmed(text);
  if (text.size() == encoding_characters && text.starts_with("0x")) {
    line.encoding = parse_integer(text);
  } else if (line.code.empty() && text.size() >= address_digits) {
    line.address = parse_integer("0x" + std::string(text));
  }
}

// Where CUDA's installers, conda and Linux distributions put the toolkit's headers.
bool is_toolkit_header(std::string_view path) {
  const std::size_t end = path.rfind("/include/");
  if (end == std::string_view::npos) return false;
  const std::vector<std::string> folders = split(path.substr(0, end), "/");
  if (folders.empty()) return false;
  const std::string& parent = folders.back();
  return parent == "usr" || parent == "cuda" || parent.starts_with("cuda-1") || parent.ends_with("-linux") ||
         path.substr(0, end).ends_with("/bin/..");
}

}  // namespace

unsigned number_after(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  if (at == std::string_view::npos) return 0;
  text.remove_prefix(at + marker.size());
  return parse_integer(text.substr(0, text.find_first_not_of("0123456789"))).value_or(0);
}

// `nvdisasm -gi` names an inlined function's line, and then each of its callers'. The first that is the user's counts.
std::string CommentReader::read_frame(std::string_view text) {
  text.remove_prefix(text.find('"') + 1);
  const std::string_view path = text.substr(0, text.find('"'));
  const bool is_inlined = text.find(" inlined at \"") != std::string_view::npos;
  const bool counts = !has_frame_ && !(is_inlined && is_toolkit_header(path));
  has_frame_ = is_inlined && (has_frame_ || counts);
  if (!counts) return "";
  return fmt::format("{}:{}", path.substr(path.find_last_of("/\\") + 1), number_after(text, "\", line "));
}

SassLine CommentReader::read(std::string_view text, unsigned number) {
  SassLine line;
  if (text.find('\0') != std::string_view::npos) throw SyntaxError("expected SASS as plain text, not binary or UTF-16");
  while (!(text = trimmed(text)).empty()) {
    if (open_comment_) {
      const std::size_t end = text.find("*/");
      if (end == std::string_view::npos) break;
      read_block_comment(text.substr(0, end), line);
      open_comment_.reset();
      text.remove_prefix(end + 2);
    } else if (text.starts_with("/*")) {
      open_comment_ = number;
      text.remove_prefix(2);
    } else if (text.starts_with('"')) {
      std::size_t end = 1;
      while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
      line.code.append(" ").append(text.substr(0, end + 1));
      text.remove_prefix(std::min(end + 1, text.size()));
    } else if (text.starts_with("(*")) {  // an annotation
      const std::size_t end = std::min(text.find("*)"), text.size());
      const std::vector<std::string> words = split(text.substr(0, end), "(*\", ");
      if (!words.empty() && words[0] == "BRANCH_TARGETS") line.branch_targets.assign(words.begin() + 1, words.end());
      text.remove_prefix(std::min(end + 2, text.size()));
    } else if (text.starts_with("//") || text.starts_with('#')) {
      if (text.starts_with("//## File \"")) line.source = read_frame(text);
      break;
    } else {
      std::size_t size = 0;
      do {
        size = std::min(text.find_first_of("/#(\"", size + 1), text.size());
      } while (text.substr(size, 1) == "(" && text.substr(size, 2) != "(*");
      line.code.append(line.code.empty() ? "" : " ").append(trimmed(text.substr(0, size)));
      text.remove_prefix(size);
    }
  }
  if (!line.code.empty()) has_frame_ = false;
  return line;
}

}  // namespace warpsim

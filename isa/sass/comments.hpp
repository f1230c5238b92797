// Takes the comments out of SASS, a line at a time. A disassembler's hold addresses, encodings and source lines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpsim {

struct SassLine {
  std::string code;
  std::optional<std::uint64_t> address, encoding;
  std::vector<std::string> branch_targets;
  std::string source;  // "saxpy.cu:12", if the line says that what follows came from there
};

class CommentReader {
 public:
  SassLine read(std::string_view text, unsigned number);
  // The line that began a comment which has not been closed.
  std::optional<unsigned> open_comment() const { return open_comment_; }

 private:
  std::string read_frame(std::string_view text);

  std::optional<unsigned> open_comment_;
  bool has_frame_ = false;  // and what follows are its callers
};

// The number that follows a marker, or 0.
unsigned number_after(std::string_view text, std::string_view marker);

}  // namespace warpsim

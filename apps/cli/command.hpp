// The commands. Each is a file of this folder, and a line in the table in command_line.cpp.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "apps/cli/arguments.hpp"

namespace warpsim {

struct Console {
  std::ostream& out;  // results
  std::ostream& err;  // progress, host timings and errors
  bool err_is_terminal = false;
};

struct Command {
  std::string name, operands, summary;
  std::size_t least_operands, most_operands;
  std::vector<Option> options;
  std::vector<std::string> examples;
  void (*run)(const Arguments&, Console&);
};

Command explain_command();
Command run_command();
Command peak_command();
Command occupancy_command();
Command exec_command();
Command mix_command();
Command convert_command();
Command validate_command();
Command calibrate_command();
Command compare_command();
Command list_command();
Command show_command();
Command whatif_command();
Command diff_command();
Command schema_command();
Command completion_command();
std::vector<Command> sweep_commands();

std::vector<Command> all_commands();

// Everything after the program's name. Gives the exit status.
int run_command_line(const std::vector<std::string>& words, Console& console);

}  // namespace warpsim

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "apps/cli/command.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "tools/report/text.hpp"
#include "tools/sweep/experiment.hpp"

namespace warpsim {
namespace {

enum ExitStatus { done, failed, bad_input, program_fault };

std::string overview(const std::vector<Command>& commands) {
  Table table("ll");
  for (const Command& command : commands) table.add({command.name, command.summary});
  return "warpsim, a cycle-level simulator of NVIDIA GPUs\n\nUsage: warpsim COMMAND ...\n\n" + table.text() +
         "\nStart with `warpsim explain rtx2080 rtx3080`. Each command takes --help.\n"
         "In a checkout there are also `./warpsim playground` and `./warpsim test`.\n";
}

std::string usage(const Command& command) {
  return fmt::format("warpsim {} {} [OPTIONS]", command.name, command.operands);
}

std::string help(const Command& command) {
  Table table("ll");
  for (const Option& option : command.options) {
    const std::string_view value = std::string_view(option.value).substr(0, option.value.rfind("..."));
    table.add({fmt::format("--{} {}", option.name, value), option.help + (option.repeats() ? " (repeatable)" : "")});
  }
  std::string text = fmt::format("{}.\n\nUsage: {}\n\n{}\nExamples:\n", command.summary, usage(command), table.text());
  for (const std::string& example : command.examples) text += fmt::format("  warpsim {}\n", example);
  return text;
}

void run(Command command, const std::vector<std::string>& words, Console& console) {
  command.options.push_back({"log-level", "LEVEL", "debug shows compiling, CUDA calls and launches"});
  command.options.push_back({"help", "", "Show this help"});
  const Arguments arguments(words == std::vector<std::string>{"-h"} ? std::vector<std::string>{"--help"} : words,
                            command.options);
  if (arguments.has("help")) {
    console.out << help(command);
    return;
  }
  if (const std::optional<Value> level = arguments.value("log-level"))
    set_log_level(static_cast<LogLevel>(level->choice(std::vector<std::string>{"debug", "warning", "error"})));
  const std::size_t count = arguments.operands().size();
  if (count < command.least_operands || count > command.most_operands) {
    throw InputError("expected: {}\n  for example: warpsim {}", usage(command), command.examples.front());
  }
  command.run(arguments, console);
}

ExitStatus dispatch(std::vector<std::string> words, Console& console) {
  std::vector<Command> commands = all_commands();
  const auto asks_for_help = [](const std::string& word) { return loose_name(word) == "help" || word == "-h"; };
  if (words.size() > 1 && asks_for_help(words.front())) {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  // A group's commands, such as `sweep run`, have two words.
  const std::string group = words.empty() ? "" : loose_name(words.front()) + ' ';
  const auto outside_group = [&](const Command& command) { return !command.name.starts_with(group); };
  const bool in_group = !words.empty() && !std::ranges::all_of(commands, outside_group);
  if (in_group) {
    std::erase_if(commands, outside_group);
    words.erase(words.begin());
  }
  if (words.empty()) {
    console.err << overview(commands);
    return bad_input;
  }
  const std::string name = (in_group ? group : "") + loose_name(words.front());
  if (asks_for_help(words.front())) {
    console.out << overview(commands);
  } else if (name == "version") {
    console.out << fmt::format("warpsim {} (build {})\n", WARPSIM_VERSION, build_id());
  } else if (const auto command = std::ranges::find(commands, name, &Command::name); command != commands.end()) {
    run(*command, {words.begin() + 1, words.end()}, console);
  } else {
    std::vector<std::string> names(commands.size());
    std::ranges::transform(commands, names.begin(), &Command::name);
    throw InputError("{}", unknown_word("command", name, names));
  }
  if (!console.out.flush()) throw std::runtime_error("cannot write to standard output");
  return done;
}

}  // namespace

std::vector<Command> all_commands() {
  std::vector<Command> commands = {explain_command(), run_command(),  exec_command(),     whatif_command(),
                                   diff_command(),    peak_command(), occupancy_command()};
  std::ranges::move(sweep_commands(), std::back_inserter(commands));
  commands.insert(commands.end(),
                  {mix_command(), convert_command(), validate_command(), calibrate_command(), compare_command(),
                   list_command(), show_command(), schema_command(), completion_command()});
  return commands;
}

int run_command_line(const std::vector<std::string>& words, Console& console) {
  const LogDestination log(console.err);
  const auto report = [](const std::exception& error, ExitStatus status) {
    log_message(LogLevel::error, error.what());
    return status;
  };
  try {
    return dispatch(words, console);
  } catch (const InputError& error) {
    return report(error, bad_input);
  } catch (const std::filesystem::filesystem_error& error) {
    return report(error, bad_input);
  } catch (const ProgramFault& error) {
    return report(error, program_fault);
  } catch (const std::exception& error) {
    return report(error, failed);
  }
}

}  // namespace warpsim

#include "tools/analysis/stored_run.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"

namespace warpsim {
namespace {

using nlohmann::json;

constexpr std::size_t limit_mib = 1024;

double sum_of(const json& counts) {
  double sum = 0;
  for (const json& count : counts) sum += count.get<double>();
  return sum;
}

void add_launch(const json& launch, StoredKernel& kernel) {
  const double seconds = launch.at("seconds").get<double>(), slots = sum_of(launch.at("issue_slots"));
  kernel.seconds += seconds;
  for (const auto& [reason, count] : launch.at("issue_slots").items())
    kernel.slots[reason] += slots > 0 ? seconds * count.get<double>() / slots : 0;
  kernel.counts["warp_instructions"] += launch.at("warp_instructions").get<double>();
  for (const char* count : {"global_sectors", "shared_passes", "l2_sectors", "dram_bytes"})
    kernel.counts[count] += launch.at("memory").at(count).get<double>();
}

void add_lines(const json& listing, StoredKernel& kernel) {
  double all = 0;
  for (const json& line : listing) {
    const json& states = line.at("warp_cycles");
    double cycles = sum_of(states);
    // A run that does not say what caused each wait leaves it with its victim.
    if (line.contains("caused_wait")) {
      for (const char* moved : {"long_scoreboard", "short_scoreboard", "barrier"}) cycles -= states.value(moved, 0.0);
      cycles += line.at("caused_wait").get<double>();
    }
    all += cycles;
    if (cycles > 0 && line.at("source").is_string()) kernel.lines[line.at("source").get<std::string>()] += cycles;
  }
  for (auto& [source, share] : kernel.lines) share *= kernel.seconds / all;
}

StoredRun read(const json& file) {
  StoredRun run{
      file.at("workload").get<std::string>(), file.at("gpu").get<std::string>(), file.at("seconds").get<double>(), {}};
  std::map<std::string, std::size_t> places;
  for (const json& launch : file.at("kernels")) {
    const auto [place, is_new] = places.try_emplace(launch.at("name").get<std::string>(), run.kernels.size());
    if (is_new) run.kernels.emplace_back().name = place->first;
    add_launch(launch, run.kernels[place->second]);
  }
  for (StoredKernel& kernel : run.kernels) add_lines(file.at("listings").at(kernel.name), kernel);
  if (!file.contains("findings")) return run;
  for (const json& finding : file.at("findings")) {
    const auto place = places.find(finding.at("kernel").get<std::string>());
    if (place == places.end()) continue;
    run.kernels[place->second].findings.push_back(
        {finding.at("kind").get<std::string>(), finding.at("text").get<std::string>()});
  }
  return run;
}

}  // namespace

StoredRun read_stored_run(const std::filesystem::path& path) {
  try {
    StoredRun run = read(json::parse(read_file(path, limit_mib)));
    if (run.seconds <= 0) throw InputError("{}: this run has no time on the GPU to compare", path.string());
    return run;
  } catch (const json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError("{}: expected the JSON of a run, as `warpsim run W --out F.json` writes it: {:.200}",
                     path.string(), cause.substr(cause.find(' ') + 1));
  }
}

}  // namespace warpsim

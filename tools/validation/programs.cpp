#include "tools/validation/programs.hpp"

#include <cmath>
#include <mutex>
#include <regex>
#include <set>

#include "base/error.hpp"
#include "base/names.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "cuda/program/program.hpp"
#include "sim/config/build_machine.hpp"
#include "tools/run/launch_filter.hpp"
#include "tools/run/metrics.hpp"
#include "tools/run/simulate.hpp"
#include "tools/validation/program_counters.hpp"

namespace warpsim {
namespace {

namespace fs = std::filesystem;

// One program on one GPU.
struct ProgramJob {
  fs::path folder;
  std::vector<std::string> arguments;
  Machine machine;
  std::vector<std::pair<Figures::Row, ProgramCase*>> cases;
  double instructions = 0;
};

// nvcc puts a hash of the source's path in the names of kernels that are private to their file, and CUB and Thrust put
// the targets of the build in theirs.
std::string portable_name(const std::string& symbol) {
  static const std::regex private_prefix("^__nv_static_[0-9]+__.*?_(?=_Z)"),
      targets("(CUB|THRUST)_[0-9]+_SM_[0-9_]+(NS)?");
  return std::regex_replace(readable_kernel_name(std::regex_replace(symbol, private_prefix, "")), targets, "");
}

class FirstLaunches final : public Workload {
 public:
  explicit FirstLaunches(const ProgramJob& job)
      : job_(job),
        program_(executable_workload(
            job.folder / "main",
            {.arguments = job.arguments, .may_fail = true, .folder = job.folder, .is_unattended = true})) {}

  std::string name() const override { return program_->name(); }

  void run(Device& device) const override {
    std::set<std::string> wanted;
    for (const auto& [row, each] : job_.cases) wanted.insert(portable_name(each->kernel));
    std::set<std::string> seen;
    const auto choose = [&](const KernelInfo& kernel) {
      if (!seen.insert(kernel.symbol).second || wanted.erase(portable_name(kernel.symbol)) == 0)
        return Treatment::execute;
      return wanted.empty() ? Treatment::time_and_stop : Treatment::time;
    };
    try {
      run_filtered(*program_, device, {.choose = choose, .isolates = true});
    } catch (const ProgramFault& fault) {
      device.note(fault.what());
    } catch (const InputError& error) {
      device.note(error.what());
    }
  }

 private:
  const ProgramJob& job_;
  std::unique_ptr<Workload> program_;
};

void run_job(const ProgramJob& job, bool sample) {
  const RunResult run = simulate(job.machine, FirstLaunches(job), {.sample = sample});
  for (const auto& [row, each] : job.cases) {
    const auto symbol_of = [](const KernelResult& kernel) { return portable_name(kernel.info.symbol); };
    const auto kernel = std::ranges::find(run.kernels, portable_name(each->kernel), symbol_of);
    if (kernel == run.kernels.end()) {
      each->failure = run.notes.empty() ? "the program did not launch it" : run.notes.back();
      continue;
    }
    each->predicted_us = run.duration_seconds(*kernel) * 1e6;
    each->counters = pair_counters(row, run.machine, *kernel);
  }
}

std::vector<std::string> arguments_of(const Figures& table, const std::string& program) {
  for (const Figures::Row& row : table.rows()) {
    if (row.text("program") == program) return split(row.text(row.has("run") ? "run" : "measured"), " ");
  }
  throw std::logic_error("no arguments for " + program);
}

ProgramErrors errors_of(const std::vector<ProgramCase>& cases, const std::string& gpu) {
  ProgramErrors errors;
  std::vector<double> sizes;
  for (const ProgramCase& each : cases) {
    if (!each.predicted_us || (!gpu.empty() && each.gpu != gpu)) continue;
    errors.absolute.add(each.error());
    errors.signed_mean += (each.error() - errors.signed_mean) / static_cast<double>(errors.absolute.count);
    sizes.push_back(std::abs(each.error()));
  }
  std::ranges::sort(sizes);
  if (!sizes.empty()) errors.median = (sizes[(sizes.size() - 1) / 2] + sizes[sizes.size() / 2]) / 2;
  return errors;
}

Agreement agreement_of(const std::vector<ProgramCase>& cases, std::string_view counter, double tolerance) {
  double compared = 0, near = 0;
  for (const ProgramCase& each : cases) {
    const auto pair = std::ranges::find(each.counters, counter, &CounterPair::name);
    if (pair == each.counters.end() || !pair->measured || !pair->predicted) continue;
    compared += 1;
    near += std::abs(*pair->predicted - *pair->measured) <= tolerance * *pair->measured;
  }
  return {counter, tolerance, rate(near, compared).value_or(0)};
}

void summarise(ProgramValidation& validation) {
  const std::vector<ProgramCase>& cases = validation.cases;
  validation.all = errors_of(cases, "");
  std::map<std::pair<std::string, std::string>, std::vector<double>> ratios;  // of each kernel, on the GPUs so far
  for (const ProgramCase& each : cases) {
    if (!each.predicted_us) continue;
    const auto is_its_gpu = [&](const auto& entry) { return entry.first == each.gpu; };
    if (std::ranges::none_of(validation.by_gpu, is_its_gpu))
      validation.by_gpu.emplace_back(each.gpu, errors_of(cases, each.gpu));
    std::vector<double>& earlier = ratios[{each.program, portable_name(each.kernel)}];
    for (const double ratio : earlier) validation.speedups.add(ratio / (1 + each.error()) - 1);
    earlier.push_back(1 + each.error());
  }
  validation.agreements = {agreement_of(cases, "warp_instructions", 0.05), agreement_of(cases, "dram_bytes", 0.10)};
}

}  // namespace

const CounterPair& ProgramCase::furthest_counter() const {
  // Work that differs explains more than the waits that follow from it.
  const auto is_different_work = [](const CounterPair& pair) {
    return pair.name == "warp_instructions" && pair.measured && std::abs(*pair.predicted / *pair.measured - 1) > 0.2;
  };
  if (const auto work = std::ranges::find_if(counters, is_different_work); work != counters.end()) return *work;
  return *std::ranges::max_element(counters, {}, [](const CounterPair& pair) {
    return pair.is_stall && pair.measured ? std::abs(pair.predicted.value_or(0) - *pair.measured) : -1;
  });
}

ProgramValidation validate_programs(const fs::path& folder, const std::vector<std::string>& names,
                                    const ValidationOptions& options) {
  if (!fs::is_directory(folder)) throw InputError("--programs: {} is not a folder", folder.string());
  const Figures figures("hecbench"), arguments("hecbench-arguments");
  std::vector<Figures::Row> rows;
  for (const Figures::Row& row : figures.rows()) {
    if (is_among(row.text("program"), names) && is_among(row.text("gpu"), options.gpus)) rows.push_back(row);
  }

  ProgramValidation validation{figures.suite().source, std::vector<ProgramCase>(rows.size())};
  std::map<std::pair<std::string, std::string>, ProgramJob> jobs;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Figures::Row& row = rows[i];
    ProgramCase& each =
        validation.cases[i] = {row.text("program"), row.text("kernel"), row.text("gpu"), row.number("duration_us")};
    const fs::path own_folder = fs::absolute(folder / each.program);
    if (!is_executable(own_folder / "main")) {
      each.failure = "it is not built";
      continue;
    }
    ProgramJob& job = jobs[{each.program, each.gpu}];
    if (job.cases.empty()) {
      job = {own_folder, arguments_of(arguments, each.program), load_machine(each.gpu, options.assignments)};
      job.machine.use_base_clocks();
      job.machine.gpu.watchdog_cycles = 0;  // these are known to end
    }
    job.cases.emplace_back(row, &each);
    job.instructions += row.has("thread_instructions") ? row.number("thread_instructions") : 0;
  }
  if (jobs.empty())
    throw InputError("{}: expected NAME/main for some measured program, such as adam-cuda/main", folder.string());

  std::vector<const ProgramJob*> longest_first;
  longest_first.reserve(jobs.size());
  for (const auto& [key, job] : jobs) longest_first.push_back(&job);
  std::ranges::stable_sort(longest_first, std::greater(), &ProgramJob::instructions);
  std::mutex mutex;
  std::size_t done = 0;
  run_jobs(jobs.size(), options.threads, [&](std::size_t job) {
    run_job(*longest_first[job], options.sample);
    const std::lock_guard lock(mutex);
    if (options.on_progress) options.on_progress(++done, jobs.size());
  });
  summarise(validation);
  return validation;
}

}  // namespace warpsim

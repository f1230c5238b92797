#include "sim/config/build_machine.hpp"

#include <algorithm>
#include <bit>

#include "base/bits.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "sim/config/parameters.hpp"
#include "sim/config/policy_kinds.hpp"

namespace warpsim {
namespace {

// The first required key that is not set, if any.
template <typename Owner>
std::optional<std::string> read_all(const Description& description, const std::string& prefix,
                                    const std::vector<Parameter<Owner>>& parameters, Owner& owner) {
  for (const Parameter<Owner>& parameter : parameters) {
    if (const Setting* setting = description.find(prefix + parameter.key)) {
      parameter.read(setting->value, owner);
    } else if (parameter.required) {
      return prefix + parameter.key;
    }
  }
  return std::nullopt;
}

std::vector<Pipe> read_pipes(const Description& description) {
  std::vector<std::string> names;
  std::vector<Pipe> pipes;
  for (const Setting& setting : description.settings()) {
    if (!setting.value.key.starts_with("pipes.")) continue;
    Pipe pipe;
    pipe.name = pipe.port = split(setting.value.key, ".")[1];
    if (std::ranges::find(names, pipe.name) != names.end()) continue;
    if (const auto missing = read_all(description, "pipes." + pipe.name + ".", pipe_parameters(), pipe)) {
      setting.value.fail(
          fmt::format("{}\n  a new pipe also needs {}", unknown_word("pipe", pipe.name, names), *missing));
    }
    names.push_back(pipe.name);
    pipe.port = lower_case(pipe.port);
    if (pipe.lanes > 0) pipes.push_back(pipe);
    if (pipes.size() > max_pipes) setting.value.fail(fmt::format("more than the limit of {} pipes", max_pipes));
  }
  return pipes;
}

class Checker {
 public:
  Checker(const Description& description, const Machine& machine) : description_(description), machine_(machine) {}

  void check_pipes() const {
    constexpr double narrowest = 0.01;
    for (const Pipe& pipe : machine_.pipes) {
      const std::string prefix = "pipes." + pipe.name + ".";
      require(pipe.lanes >= narrowest, prefix + "lanes", "is too narrow to simulate", narrowest);
      const Pipe& first = *std::ranges::find(machine_.pipes, pipe.port, &Pipe::port);
      require(pipe.shared_by == first.shared_by, prefix + "shared_by",
              fmt::format("differs from that of {}, which has the same port", first.name), first.shared_by);
    }
    // Every other class can be done, more slowly, by one of these.
    for (const OpClass needed :
         {OpClass::fp32, OpClass::int32, OpClass::control, OpClass::shared_memory, OpClass::global_memory}) {
      if (machine_.lanes_per_sm(needed) > 0) continue;
      throw InputError("{}: no pipe with lanes takes {}; add it to some pipes.NAME.classes, or raise pipes.NAME.lanes",
                       machine_.name, op_class_names[needed]);
    }
  }

  void check_sizes() const {
    const Machine& m = machine_;
    const unsigned most_warps = m.sm.partitions * max_warps_per_partition;
    require(m.sm.max_warps <= most_warps, "sm.max_warps",
            fmt::format("is more than {} for each of sm.partitions", max_warps_per_partition), most_warps);
    require(std::has_single_bit(m.l1.fill_bytes), "l1.fill_bytes", "is not 32, 64 or 128",
            std::bit_floor(m.l1.fill_bytes));
    require(std::has_single_bit(m.l1.tag_banks), "l1.tag_banks", "is not a power of two",
            std::bit_floor(m.l1.tag_banks));
    require(std::has_single_bit(m.shared.bank_bytes), "shared.bank_bytes", "is not 4 or 8",
            std::bit_floor(m.shared.bank_bytes));
    const double refreshing_ns =
        m.dram.refresh_ns == 0 ? 0 : 2 * (m.dram.refresh_ns + m.dram.precharge_ns + m.dram.activate_ns);
    require(m.dram.refresh_interval_ns >= refreshing_ns, "dram.refresh_interval_ns",
            "leaves a bank too little time between refreshes", refreshing_ns);
    require(m.l2.slices % m.l2.partitions == 0, "l2.slices", "is not a multiple of l2.partitions",
            round_up(m.l2.slices, m.l2.partitions));
    const unsigned most_shared = m.shared.carveouts_kib.back();
    require(!m.l1.holds_shared || m.l1.size_kib >= most_shared, "l1.size_kib",
            "cannot hold the largest of shared.carveouts_kib", most_shared);
    constexpr unsigned lines_per_kib = 8;
    const unsigned least_l2 = divide_up(m.l2.slices * m.l2.ways, lines_per_kib);
    require(m.l2.size_kib >= least_l2, "l2.size_kib", "is less than one set of l2.ways in each of l2.slices", least_l2);
  }

 private:
  void require(bool holds, const std::string& key, std::string_view problem, double nearest) const {
    if (holds) return;
    const Setting* setting = description_.find(key);
    throw InputError("{}: {} {}; the nearest valid value is {}", setting ? setting->value.where : machine_.name, key,
                     problem, nearest);
  }

  const Description& description_;
  const Machine& machine_;
};

}  // namespace

Machine build_machine(const Description& description) {
  Machine machine;
  if (const auto missing = read_all(description, "", machine_parameters(), machine)) {
    throw InputError("{}: {} is not set; set it, or start from a preset with \"extends: rtx3080\"",
                     machine.name.empty() ? "the machine" : machine.name, *missing);
  }
  machine.pipes = read_pipes(description);
  for (const auto& [value, source] : description.settings()) {
    const bool is_parameter = value.key.starts_with(policy_prefix);
    if (is_parameter) machine.policy_parameters[value.key] = value.number(-largest_policy_value, largest_policy_value);
    if (is_parameter || policy_kind_of(value.key)) machine.policy_places[value.key] = value.where;
  }
  const Checker checker(description, machine);
  checker.check_pipes();
  checker.check_sizes();
  return machine;
}

Machine load_machine(const std::string& gpu, const std::vector<std::string>& assignments) {
  Description description = Description::load(gpu);
  for (const std::string& assignment : assignments) description.set(assignment);
  return build_machine(description);
}

}  // namespace warpsim

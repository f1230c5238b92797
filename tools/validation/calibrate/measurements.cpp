#include "tools/validation/calibrate/measurements.hpp"

#include "base/document.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace warpsim {
namespace {

constexpr unsigned probes_version = 1;

const Value& entry(const Value& map, std::string_view key) {
  const Value* found = map.find(key);
  if (!found) map.fail(fmt::format("expected \"{}\"; did the probes run to their end?", key));
  return *found;
}

}  // namespace

Measurements read_measurements(const std::filesystem::path& path) {
  const Value file = parse_document(read_file(path, document_limit_mib), path.string());
  const Value* version = file.find("probes");
  if (!version) file.fail("expected the output of probes/probes.cu, which starts with \"probes: 1\"");
  if (version->whole_number(1, 1000) != probes_version) {
    version->fail(fmt::format("these are probes of version {}, and this warpsim reads version {}; run its own",
                              version->scalar, probes_version));
  }
  const auto figure = [&](std::string_view section, std::string_view key, double least = 0.001) {
    return entry(entry(file, section), key).number(least, 1e7);
  };
  const auto latency = [&](std::string_view section) { return figure(section, "latency_cycles", 1); };

  Measurements found{
      .device = {entry(entry(file, "device"), "name").text(), figure("device", "compute_capability", 1),
                 figure("device", "sms", 1), figure("device", "l2_kib", 1), figure("device", "memory_gib"),
                 figure("device", "pin_gbs", 0)},
      .clock_mhz = figure("clock", "mhz", 1),
      .shared = {latency("shared"), figure("shared", "bytes_per_cycle")},
      .l1 = {latency("l1"), figure("l1", "bytes_per_cycle"), figure("l1", "capacity_kib")},
      .l2 = {latency("l2"), figure("l2", "read_gbs"), figure("l2", "capacity_kib"), figure("l2", "atomics_per_ns")},
      .dram = {latency("dram"), figure("dram", "read_gbs")},
      .launch = {figure("launch", "kernel_ns"), figure("launch", "blocks_per_ns"), figure("launch", "lone_warp_ns"),
                 figure("launch", "lone_full_block_ns")}};
  for (const OpClass op_class : probed_classes) {
    found.arithmetic[op_class] = {figure(op_class_names[op_class], "lanes_per_sm"), latency(op_class_names[op_class])};
  }
  if (file.find("mechanisms")) {
    const auto of = [&](std::string_view key) { return figure("mechanisms", key); };
    found.mechanisms = {of("barrier_cycles"), of("constant_hit_cycles"), of("constant_miss_cycles"),
                        of("host_latency_cycles"), of("float_atomics_per_ns")};
  }
  return found;
}

}  // namespace warpsim

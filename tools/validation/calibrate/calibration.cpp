#include "tools/validation/calibrate/calibration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "base/bits.hpp"
#include "sim/config/build_machine.hpp"
#include "sim/config/occupancy.hpp"

namespace warpsim {
namespace {

constexpr unsigned full_block = 1024;  // threads, as in the probes

bool within(double share, double value, double target) { return std::abs(value - target) <= share * target; }

// A probe falls a little short of a datapath's width, which is nearly always a power of two.
double as_width(double rate) {
  const double power = std::exp2(std::round(std::log2(rate)));
  return within(0.08, rate, power) ? power : rate;
}

class Fitter {
 public:
  Fitter(const Measurements& measured, const std::string& base)
      : measured_(measured),
        description_(Description::load(base)),
        base_(build_machine(description_)),
        cycles_per_ns_(measured.clock_mhz / 1000),
        result_{measured.device.name, base} {}

  Calibration fit() && {
    fit_device();
    fit_pipes();
    fit_l1();
    fit_l2();
    fit_dram();
    if (measured_.mechanisms) fit_mechanisms(*measured_.mechanisms);
    fit_launches();
    build_machine(description_);  // refuses a machine that cannot be
    return std::move(result_);
  }

 private:
  void fit_device() {
    const Measurements::Device& device = measured_.device;
    set("gpu.sms", device.sms, 0, "the driver");
    set("gpu.clock_mhz", measured_.clock_mhz, 0, "probes, clock64 against events");
    if (std::lround(device.compute_capability * 10) != base_.sm_version()) {
      note("The board has compute capability {:.1f} and the base {:.1f}, whose SM and machine code are kept.",
           device.compute_capability, base_.gpu.compute_capability);
    }
  }

  // A class with one pipe goes first. One with several gives the others what is left: GA10x's FP32, after its IMAD.
  void fit_pipes() {
    const auto pipe_count = [&](OpClass op_class) {
      return std::ranges::count_if(base_.pipes, [&](const Pipe& pipe) { return pipe.takes(op_class); });
    };
    auto classes = probed_classes;
    std::ranges::stable_sort(classes, {}, pipe_count);
    std::map<std::string, double> lanes_per_sm;
    for (const OpClass op_class : classes) fit_pipes_of(op_class, lanes_per_sm);
  }

  void fit_pipes_of(OpClass op_class, std::map<std::string, double>& lanes_per_sm) {
    const auto [rate, latency] = measured_.arithmetic[op_class];
    const std::string_view name = op_class_names[op_class];
    const auto lane_copies = [&](const Pipe& pipe) {
      return static_cast<double>(divide_up(base_.sm.partitions, pipe.shared_by) * base_.sm.alu_clock_ratio);
    };
    std::vector<const Pipe*> open;
    double settled = 0, open_in_base = 0;
    for (const Pipe& pipe : base_.pipes) {
      if (!pipe.takes(op_class)) continue;
      if (lanes_per_sm.contains(pipe.name)) {
        settled += lanes_per_sm[pipe.name];
      } else {
        open.push_back(&pipe);
        open_in_base += pipe.lanes * lane_copies(pipe);
      }
    }
    if (open.empty() && !within(0.1, settled, rate)) {
      note("{} measured {:.1f} lanes per SM, but has no pipe of its own in the base, and gets {:.4g}.", name, rate,
           settled);
    }
    const double left = std::max(0.0, as_width(rate) - settled);
    for (const Pipe* pipe : open) {
      const double lanes = pipe->lanes * left / open_in_base;
      lanes_per_sm[pipe->name] = lanes * lane_copies(*pipe);
      set("pipes." + pipe->name + ".lanes", lanes, 2,
          fmt::format("probes, {:.1f} {} results a cycle on an SM", rate, name));
      if (pipe->gap > 0) set("pipes." + pipe->name + ".gap", 0, 0, "probes: the measured rate has any gap within it");
      set("pipes." + pipe->name + ".latency", latency, 0,
          fmt::format("probes, a chain of dependent {} instructions", name));
    }
  }

  void fit_l1() {
    const auto& [latency, bytes_per_cycle, capacity_kib] = measured_.l1;
    set("shared.latency", measured_.shared.latency, 0, "probes, a pointer chase");
    const double width = as_width(measured_.shared.bytes_per_cycle);
    set("lsu.bytes_per_cycle", width, 0,
        fmt::format("probes, {:.1f} bytes a cycle from shared memory", measured_.shared.bytes_per_cycle));
    if (!within(0.15, bytes_per_cycle, width)) {
      note("L1 gave {:.0f} bytes a cycle and shared memory {:.0f}. The model has one rate, and takes the latter.",
           bytes_per_cycle, width);
    }
    if (!base_.l1.caches_global) return note("The base's L1 caches no global memory, and is kept as it is.");
    set("l1.latency", latency, 0, "probes, a pointer chase");
    const unsigned carved_out = base_.l1.holds_shared ? occupancy(base_, {full_block}).carveout_kib : 0;
    const unsigned least = base_.l1.holds_shared ? base_.shared.carveouts_kib.back() : 0;
    set("l1.size_kib", std::max<double>(capacity_kib + carved_out, least), 0,
        fmt::format("probes, {} KiB held beside {} KiB of shared memory", capacity_kib, carved_out));
  }

  // A program cannot see L2's clock, its slices or the crossbar, so those stay the base's and the rest makes up the
  // sum.
  void fit_l2() {
    const auto& [latency, read_gbs, capacity_kib, atomics_per_ns] = measured_.l2;
    const Machine::Interconnect& link = base_.interconnect;
    const double l2_ghz = base_.l2.clock_mhz / 1000, link_ghz = link.clock_mhz / 1000;

    // Replacement that is not quite LRU blurs the measured capacity, so the driver's is the better figure.
    set("l2.size_kib", measured_.device.l2_kib, 0, fmt::format("the driver; one SM kept {} KiB in it", capacity_kib));
    if (!within(0.3, capacity_kib * base_.l2.partitions, measured_.device.l2_kib)) {
      note("One SM kept {} KiB in L2, where the driver's size and l2.partitions give {:.0f}.", capacity_kib,
           measured_.device.l2_kib / base_.l2.partitions);
    }
    const double l1_latency = base_.l1.caches_global ? measured_.l1.latency : base_.l1.latency;
    const double hit_ns = (latency - l1_latency) / cycles_per_ns_ - 2 * link.latency / link_ghz;
    set("l2.latency", hit_ns * l2_ghz, 0,
        fmt::format("probes, {:.0f} cycles a hit, less L1 and the crossbar", latency));
    set("l2.bytes_per_cycle", read_gbs / l2_ghz / base_.l2.slices, 1,
        fmt::format("probes, {:.0f} GB/s of hits", read_gbs));
    const double sm_gbs =
        std::min(link.reply_bytes_per_cycle * link_ghz, measured_.l1.bytes_per_cycle * cycles_per_ns_);
    if (read_gbs > 0.9 * measured_.device.sms * sm_gbs) {
      note("The SMs could take no more from L2 than the {:.0f} GB/s measured, so L2 itself may be faster.", read_gbs);
    }
    set("l2.atomic_cycles", l2_ghz / atomics_per_ns, 2,
        fmt::format("probes, {:.3g} atomics a nanosecond on one address", atomics_per_ns));
  }

  void fit_dram() {
    const auto [latency, read_gbs] = measured_.dram;
    set("dram.size_gib", measured_.device.memory_gib, 2, "the driver");
    const std::string read = fmt::format("probes, {:.0f} GB/s of reads", read_gbs);
    if (const double pin_gbs = measured_.device.pin_gbs; read_gbs <= pin_gbs) {
      set("dram.bandwidth_gbs", pin_gbs, 1, "the driver's memory clock and bus width");
      set("dram.efficiency", read_gbs / pin_gbs, 3, read);
    } else {
      set("dram.bandwidth_gbs", read_gbs / base_.dram.efficiency, 1, read + ", at the base's efficiency");
      note("Reads ran faster than the {} GB/s that the driver gives for the pins, so that is not used.", pin_gbs);
    }
    // A miss goes to the line's own partition, which is another for all but one line in l2.partitions.
    const double far_cycles = base_.l2.far_latency * (1 - 1.0 / base_.l2.partitions);
    const double in_l2_ns = (far_cycles + base_.l2.miss_cycles) * 1000 / base_.l2.clock_mhz;
    set("dram.latency_ns", (latency - measured_.l2.latency) / cycles_per_ns_ - in_l2_ns, 1,
        fmt::format("probes, {:.0f} cycles a miss, less L2", latency));
  }

  void fit_mechanisms(const Measurements::Mechanisms& found) {
    set("sm.barrier_cycles", found.barrier - 1, 0, "probes, a lone warp's barriers, less their cycle in the queue");
    set("fetch.l15_latency", std::max(0.0, found.constant_miss - found.constant_hit), 0,
        "probes, a chase through constants");
    set("l2.float_atomic_cycles", base_.l2.clock_mhz / 1000 / found.float_atomics_per_ns, 2,
        fmt::format("probes, {:.3g} float atomics a nanosecond on one address", found.float_atomics_per_ns));
    if (base_.gpu.integrated) return;
    set("gpu.host_latency_ns", std::max(0.0, found.host_latency - measured_.l2.latency) / cycles_per_ns_, 0,
        "probes, a pointer chase in mapped host memory, less L2");
  }

  void fit_launches() {
    const auto [kernel_ns, blocks_per_ns, lone_warp_ns, lone_full_block_ns] = measured_.launch;
    const unsigned more_warps = full_block / warp_size - 1;
    const double warp_cycles = std::max(0.0, lone_full_block_ns - lone_warp_ns) * cycles_per_ns_ / more_warps;
    // Even an empty kernel has one integer instruction, which sets the stack pointer.
    const double own_cycles = warp_size / measured_.arithmetic[OpClass::int32].lanes_per_sm;
    set("gpu.warp_launch_cycles", std::max(0.0, warp_cycles - own_cycles), 1,
        "probes, a full block against a one-warp block");
    set("gpu.block_launch_cycles", lone_warp_ns * cycles_per_ns_ - warp_cycles, 0,
        fmt::format("probes, {:.0f} ns from one empty block to the next on an SM", lone_warp_ns));
    // Few SMs are full of starting blocks before the dispatcher is at its limit.
    const double blocks_per_cycle = blocks_per_ns / cycles_per_ns_;
    const bool sms_were_full = blocks_per_ns * lone_warp_ns > 0.9 * measured_.device.sms * base_.sm.max_blocks;
    if (!sms_were_full || blocks_per_cycle > base_.gpu.blocks_per_cycle) {
      set("gpu.blocks_per_cycle", blocks_per_cycle, 3, "probes, a grid of empty one-warp blocks");
    }
    // A kernel's first block also waits for its parameters.
    const double l2_trip = base_.fetch.preloads_parameters ? 0 : measured_.l2.latency - measured_.l1.latency;
    const double first_block_ns =
        lone_warp_ns + (description_.find("fetch.l15_latency")->value.number(0, 1e9) + l2_trip) / cycles_per_ns_;
    set("gpu.kernel_launch_us", std::max(0.0, kernel_ns - first_block_ns) / 1000, 2,
        fmt::format("probes, {:.0f} ns from one empty kernel to the next, less its block", kernel_ns));
  }

  void set(const std::string& key, double value, int decimals, std::string source) {
    const double scale = std::pow(10, decimals);
    const std::string text = fmt::format("{}", std::round(value * scale) / scale);
    const Setting* old = description_.find(key);
    const std::string where = fmt::format("the measurements ({}) do not fit {}", source, result_.base);
    result_.parameters.push_back({key, text, old ? old->value.scalar : "", std::move(source)});
    description_.set({{Value::Kind::scalar, key, where, text, {}}, ""});
  }

  template <typename... Args>
  void note(fmt::format_string<Args...> format, Args&&... args) {
    result_.notes.push_back(fmt::format(format, std::forward<Args>(args)...));
  }

  const Measurements& measured_;
  Description description_;
  const Machine base_;
  const double cycles_per_ns_;
  Calibration result_;
};

}  // namespace

std::string nearest_preset(const Measurements& measured) {
  const auto apart = [](double one, double other) { return std::abs(std::log(one / other)); };
  const Measurements::Device& device = measured.device;
  std::vector<std::tuple<double, double, std::string>> ranked;
  for (const std::string& name : preset_names()) {
    const Machine preset = load_machine(name);
    ranked.emplace_back(apart(preset.gpu.compute_capability, device.compute_capability),
                        apart(preset.gpu.sms, device.sms) + apart(preset.l2.size_kib, device.l2_kib) +
                            apart(preset.dram.size_gib, device.memory_gib) +
                            apart(preset.dram.bandwidth_gbs, std::max(device.pin_gbs, measured.dram.read_gbs)) +
                            apart(preset.gpu.clock_mhz, measured.clock_mhz) / 10,
                        name);
  }
  return std::get<std::string>(std::ranges::min(ranked));
}

Calibration calibrate(const Measurements& measured, const std::string& base) { return Fitter(measured, base).fit(); }

}  // namespace warpsim

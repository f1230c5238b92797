#include "sim/config/fallbacks.hpp"

#include <algorithm>
#include <cmath>

namespace warpsim {
namespace {

struct Fallback {
  OpClass op_class;
  double work_ratio;
};

Fallback fallback_for(const Machine& machine, OpClass op_class) {
  using enum OpClass;
  if (!is_general(op_class)) return {general_class(op_class), static_cast<double>(op_class_traits[op_class].turns)};
  switch (op_class) {
    case fp16:
      return {fp32, 2};  // a pair of halves
    // Two multiply-adds a lane, unless the FP16 pipe is there only for compatibility; or one.
    case tensor:
      return 2 * machine.lanes_per_sm(fp16) > machine.lanes_per_sm(fp32) ? Fallback{fp16, 0.5} : Fallback{fp32, 1};
    case tensor_fp32: return {fp32, 1};
    case tensor_int8: return {imad, 0.25};  // four, with a dot-product instruction
    case fp64: return {fp32, 32};           // estimate: double precision in software
    case sfu: return {fp32, 8};             // estimate: a polynomial
    case rt: return {fp32, 40};             // estimate: the box tests of one traversal step
    case imad: return {int32, 3};           // as Maxwell does it, in three XMADs
    default: return {int32, 1};
  }
}

}  // namespace

PipeWork pipe_work(const Machine& machine, const Instruction& instruction) {
  // A fence or a barrier follows the warp's accesses through the memory pipeline.
  if (instruction.action == Action::fence) return {OpClass::global_memory, warp_size};
  if (instruction.action == Action::block_fence || instruction.action == Action::barrier)
    return {OpClass::shared_memory, warp_size};
  PipeWork result{instruction.op_class, instruction.work};
  while (std::ranges::none_of(machine.pipes, [&](const Pipe& pipe) { return pipe.takes(result.op_class); })) {
    const Fallback fallback = fallback_for(machine, result.op_class);
    result = {fallback.op_class, static_cast<std::uint32_t>(std::ceil(result.work * fallback.work_ratio))};
  }
  return result;
}

}  // namespace warpsim

#include "cuda/toolchain/compiler.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cstdio>
#include <tuple>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "cuda/toolchain/cache.hpp"
#include "cuda/toolchain/tool.hpp"

namespace warpsim {

namespace fs = std::filesystem;

namespace {

std::string read_code(const fs::path& file) { return read_file(file, code_limit_mib); }

// The files that a make rule from nvcc names, one on each line, but for those of the draft folder.
std::vector<std::string> prerequisites(const std::string& rule) {
  std::vector<std::string> files;
  for (std::string line : split(rule, "\n")) {
    if (line.ends_with('\\')) line.pop_back();
    boost::replace_all(line, "\\ ", " ");
    if (trimmed(line).starts_with('/')) files.emplace_back(trimmed(line));
  }
  return files;
}

// The entry of a program, which depends too on what its headers hold today.
fs::path program_entry(std::vector<std::string> ingredients, const std::string& rule) {
  for (const std::string& header : prerequisites(rule))
    ingredients.push_back(fs::is_regular_file(header) ? read_code(header) : "");
  ingredients.emplace_back("program");
  return cache_entry(ingredients);
}

unsigned ptx_target(const std::string& ptx) {
  for (const std::string& line : split(ptx, "\n")) {
    unsigned target = 0;
    if (std::sscanf(line.c_str(), " .target sm_%4u", &target) == 1) return target;
  }
  return 0;
}

// cuobjdump names what it extracts "NAME.sm_86.cubin" or "NAME.sm_90a.ptx".
std::vector<CodeVariant> variants_in(const fs::path& folder) {
  std::vector<CodeVariant> variants;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    unsigned target = 0;
    if (std::sscanf(file.stem().extension().c_str(), ".sm_%4u", &target) == 1)
      variants.push_back({file.extension() == ".ptx", target, file});
  }
  std::ranges::sort(variants, {}, &CodeVariant::file);
  return variants;
}

}  // namespace

unsigned target_for(unsigned sm_version) {
  constexpr std::array<unsigned, 6> targets{oldest_target, 80, 86, 87, 89, newest_target};
  return *(std::ranges::upper_bound(targets, std::max(sm_version, oldest_target)) - 1);
}

std::optional<std::string> target_note(const Machine& machine, unsigned target) {
  const unsigned own = machine.sm_version();
  if (target <= own && target / 10 == own / 10) return std::nullopt;
  return fmt::format("The code is for sm_{} and the {} is sm_{}: its own compiler would choose other instructions.",
                     target, machine.name, own);
}

std::optional<CodeVariant> choose_variant(std::span<const CodeVariant> variants, unsigned target) {
  enum Fit { compatible_cubin, compatible_ptx, other, unusable };
  const auto rank = [&](const CodeVariant& variant) {
    const bool is_newer = variant.target > target;
    Fit fit = is_emulated(variant.target) ? other : unusable;
    if (!is_newer && variant.is_ptx) fit = compatible_ptx;
    if (!is_newer && !variant.is_ptx && fit == other && variant.target / 10 == target / 10) fit = compatible_cubin;
    return std::tuple(fit, is_newer ? variant.target - target : target - variant.target, variant.is_ptx);
  };
  const auto best = std::ranges::min_element(variants, {}, rank);
  if (best == variants.end() || std::get<Fit>(rank(*best)) == unusable) return std::nullopt;
  return *best;
}

namespace {

struct Compiled {
  fs::path program, rule;
};

Compiled compile(const fs::path& file, const std::string& text, unsigned target) {
  const Tool nvcc("nvcc");
  // nvcc hands file names to a shell, so the user's reaches it only inside a file of ours.
  const std::string name = file, path = fs::absolute(file);
  if (path.find_first_of("\"\n\\") != std::string::npos)
    throw InputError("{}: nvcc cannot compile a file with a quote, a backslash or a line break in its path", name);
  const std::string unit = fmt::format("#include \"{}\"\n", path);
  const std::vector<std::string> arguments =
      split(fmt::format("unit.cu -o program -O3 -gencode arch=compute_{0},code=sm_{0} -lineinfo -cudart shared "
                        "--no-device-link -MMD -MF rule",
                        target),
            " ");

  std::vector<std::string> ingredients = arguments;
  ingredients.insert(ingredients.end(), {nvcc.identity(), unit, text});
  std::ranges::move(compiler_variables(), std::back_inserter(ingredients));

  const fs::path rule = cache_entry(ingredients);
  if (std::error_code unreadable; fs::exists(rule, unreadable)) {
    fs::path program = program_entry(ingredients, read_code(rule));
    if (fs::exists(program)) {
      log_debug("cache hit: {} is {}", name, program.string());
      return {program, rule};
    }
  }
  const DraftFolder draft;
  write_file(draft.folder() / "unit.cu", unit);
  nvcc.run(name, draft.folder(), arguments);
  fs::path program = program_entry(ingredients, read_code(draft.folder() / "rule"));
  fs::rename(draft.folder() / "program", program);
  fs::rename(draft.folder() / "rule", rule);
  return {program, rule};
}

}  // namespace

fs::path compile_program(const fs::path& file, const std::string& text, unsigned target) {
  return compile(file, text, target).program;
}

std::vector<std::string> compiler_variables() {
  return {environment_variable("NVCC_PREPEND_FLAGS"), environment_variable("NVCC_APPEND_FLAGS"),
          environment_variable("NVCC_CCBIN"), environment_variable("CPATH")};
}

std::vector<fs::path> program_inputs(const fs::path& file) {
  const std::vector<std::string> sources = prerequisites(read_code(compile(file, read_code(file), oldest_target).rule));
  std::vector<fs::path> files(sources.begin(), sources.end());
  files.push_back(Tool("nvcc").path());
  return files;
}

std::string assemble_ptx(const std::string& name, const std::string& ptx, unsigned target) {
  const Tool ptxas("ptxas");
  const std::string architecture = fmt::format("-arch=sm_{}", std::max(target, ptx_target(ptx)));
  return read_code(cached({ptxas.identity(), architecture, ptx}, [&](const fs::path& folder) {
    write_file(folder / "code.ptx", ptx);
    ptxas.run(name, folder, {architecture, "-lineinfo", "code.ptx", "-o", "code.cubin"});
    return folder / "code.cubin";
  }));
}

std::string extract_cubin(const std::string& name, const std::string& fatbin, unsigned target) {
  const Tool cuobjdump("cuobjdump");
  return read_code(cached({cuobjdump.identity(), std::to_string(target), fatbin}, [&](const fs::path& folder) {
    write_file(folder / "code.fatbin", fatbin);
    cuobjdump.run(name, folder, {"-xelf", "all", "-xptx", "all", "code.fatbin"});
    const std::optional<CodeVariant> chosen = choose_variant(variants_in(folder), target);
    if (!chosen) {
      throw InputError("{}: holds no code for sm_{} to sm_{}, nor PTX for them; build it with -arch=sm_{}", name,
                       oldest_target, newest_target, target);
    }
    if (chosen->is_ptx) write_file(chosen->file, assemble_ptx(name, read_code(chosen->file), target));
    return chosen->file;
  }));
}

std::string disassemble(const std::string& name, const std::string& cubin) {
  const Tool nvdisasm("nvdisasm");
  return read_code(cached({nvdisasm.identity(), "-gi", cubin}, [&](const fs::path& folder) {
    write_file(folder / "code.cubin", cubin);
    return nvdisasm.run(name, folder, {"-c", "-hex", "-gi", "code.cubin"});
  }));
}

}  // namespace warpsim

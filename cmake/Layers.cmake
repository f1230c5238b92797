# The architecture: each folder uses only folders declared before it.
get_filename_component(WARPSIM_ROOT ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
include(${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Layer.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Unity.cmake)

warpsim_layer(base EXCEPT native LINKS FastFloat::fast_float fmt::fmt)
warpsim_layer(base/native HOST_ONLY USES base LINKS Boost::iostreams LibLZMA::LibLZMA ZLIB::ZLIB zstd::libzstd_shared
              spdlog::spdlog TBB::tbb ${libxxhash} yaml-cpp)

warpsim_layer(isa EXCEPT sass semantics opcodes USES base)
warpsim_layer(isa/sass USES isa)
warpsim_layer(isa/semantics USES isa/sass)
warpsim_layer(isa/opcodes USES isa/semantics)

warpsim_layer(sim/core USES base)
warpsim_layer(sim/config USES isa)
warpsim_layer(sim/stream USES sim/config sim/core)
warpsim_layer(sim/stats USES sim/stream)
warpsim_layer(sim/policy USES sim/config LINKS ${CMAKE_DL_LIBS})
warpsim_layer(sim/memory USES sim/stats sim/policy)
warpsim_layer(sim/sm USES sim/memory)
warpsim_layer(sim/gpu USES sim/sm)

warpsim_layer(frontends/emulator USES sim/stream isa/opcodes)
warpsim_layer(frontends/mix USES frontends/emulator)
warpsim_layer(frontends/replay HOST_ONLY USES sim/stream)
warpsim_layer(frontends/trace HOST_ONLY USES frontends/replay frontends/emulator)
warpsim_layer(frontends/recording HOST_ONLY USES frontends/replay LINKS nlohmann_json::nlohmann_json)

warpsim_layer(cuda/protocol HOST_ONLY)
warpsim_layer(cuda/toolchain HOST_ONLY USES frontends/emulator LINKS ${libelf})
warpsim_layer(cuda/driver HOST_ONLY USES cuda/toolchain cuda/protocol)
warpsim_layer(cuda/program HOST_ONLY USES cuda/driver)

warpsim_layer(tools/run EXCEPT native USES sim/gpu frontends/mix)
warpsim_layer(tools/run/native HOST_ONLY USES tools/run cuda/program frontends/recording frontends/trace)
warpsim_layer(tools/analysis USES tools/run LINKS nlohmann_json::nlohmann_json)
warpsim_layer(tools/validation HOST_ONLY USES tools/run/native)
warpsim_layer(tools/report EXCEPT html validation yaml USES tools/analysis LINKS nlohmann_json::nlohmann_json)
warpsim_layer(tools/report/yaml HOST_ONLY USES tools/report)
warpsim_layer(tools/report/validation HOST_ONLY USES tools/report tools/validation)
warpsim_layer(tools/report/html HOST_ONLY USES tools/report/validation)
warpsim_layer(tools/sweep HOST_ONLY USES tools/report/html)

warpsim_layer(apps/library HOST_ONLY USES tools/sweep)
warpsim_layer(apps/cli HOST_ONLY USES tools/report/yaml tools/sweep LINKS Boost::program_options)

# These are built by their own CMakeLists.txt.
warpsim_folder(apps/wasm USES tools/report)
warpsim_folder(apps/python)
if(NOT EMSCRIPTEN)
  warpsim_folder(cuda/runtime USES cuda/protocol)
endif()

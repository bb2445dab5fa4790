// libFuzzer's entry. HICLENS_PARSER names the parser, and HICLENS_INPUT a scratch file.

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const std::string parser = std::getenv("HICLENS_PARSER");
  static const std::filesystem::path file = std::getenv("HICLENS_INPUT");
  std::ofstream(file, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(size));
  hiclens::test::parse_with(parser, file);
  return 0;
}

#pragma once

#include <filesystem>
#include <string>

namespace hiclens::test {

/// Reads `file` with the parser of that name: table, hic, labels, sizes, model or project.
/// Bad input may only be refused with a UserError.
void parse_with(const std::string& parser, const std::filesystem::path& file);

}  // namespace hiclens::test

#pragma once

// Models are safetensors files: a JSON header and plain numbers, so opening one runs no code.

#include <filesystem>

#include "enhance/model.hpp"

namespace hiclens {

[[nodiscard]] Model read_model(const std::filesystem::path& file);
void write_model(const std::filesystem::path& file, const Model& model);

}  // namespace hiclens

#pragma once

// Our models are safetensors files: a JSON header and plain numbers. PyTorch's checkpoints are read
// too. Opening either runs no code.

#include <cstdint>
#include <filesystem>

#include "methods/model.hpp"

namespace hiclens {

/// The tensors of any safetensors file or PyTorch state dict, whatever network they belong to.
[[nodiscard]] Model read_weights(const std::filesystem::path& file);
/// A file that HiCLens wrote, or another's whose tensors are those of one of the published networks.
[[nodiscard]] Model read_model(const std::filesystem::path& file);

enum class Storage : std::uint8_t { float32, float16 };
/// Batch norms' statistics, which can be very small, are always float32.
void write_model(const std::filesystem::path& file, const Model& model, Storage storage = Storage::float32);

}  // namespace hiclens

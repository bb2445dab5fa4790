#pragma once

// What `torch.save` writes: a zip archive, or before PyTorch 1.6 a run of pickles.

#include <string_view>

#include "methods/model.hpp"

namespace hiclens {

[[nodiscard]] bool is_checkpoint(std::string_view bytes);
/// The state dict, which may be one entry of a dictionary. Throws UserError if the file names
/// anything but tensors, and std::out_of_range if it is damaged.
[[nodiscard]] Model parse_checkpoint(std::string_view bytes);

}  // namespace hiclens

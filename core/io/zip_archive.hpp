#pragma once

#include <map>
#include <string>
#include <string_view>

namespace hiclens {

/// The files of a zip archive by their paths, with their checksums checked. Throws std::out_of_range if it is
/// damaged or unpacks to more than `room` bytes.
[[nodiscard]] std::map<std::string, std::string> unzip(std::string_view bytes, std::size_t room);

}  // namespace hiclens

#pragma once

#include <functional>

#include "io/cooler/hdf5.hpp"

namespace hiclens {

using GroupPtr = std::shared_ptr<HighFive::Group>;

/// Creates an HDF5 file aside, lets `fill` write its root, and renames it when all is on disk.
void write_hdf5(const std::filesystem::path& target, const std::function<void(const GroupPtr&)>& fill);

// Attributes in the types that cooler expects. Call these under the HDF5 lock.
void set_text(HighFive::Group& group, const std::string& name, const std::string& text);
void set_number(HighFive::Group& group, const std::string& name, std::int64_t number);
void set_format(HighFive::Group& group, const std::string& format, int format_version,
                const std::string& metadata);

}  // namespace hiclens

#pragma once

#include "contacts/contact_map.hpp"
#include "io/cooler/hdf5.hpp"

namespace hiclens {

/// One value column of the cooler in `group` as a map. It is read from disk region by region, so
/// its size costs no memory; only square storage is read whole, to check that it is symmetric.
[[nodiscard]] MapPtr read_cooler_map(const std::filesystem::path& file, const std::string& group,
                                     const Bins& bins, const std::string& column, const Job& job);

/// Runs `read` on the open file under the HDF5 lock, and turns HDF5's errors into one message.
template <typename Read>
auto with_hdf5_file(const std::filesystem::path& file, Read read) {
  const auto lock = lock_hdf5();
  try {
    return read(open_hdf5(file));
  } catch (const HighFive::Exception&) {
    refuse_damaged(file, "HDF5 cannot read all its parts");
  }
}

}  // namespace hiclens

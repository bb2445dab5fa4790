#pragma once

// What the cooler readers and writers share. Only they include this header.

#include <highfive/highfive.hpp>

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

namespace hiclens {

/// HDF5 is not safe across threads even for different files. Hold this for every call into it,
/// the destruction of a handle included.
[[nodiscard]] std::unique_lock<std::recursive_mutex> lock_hdf5();

/// Shares a handle between threads: whoever drops it last closes it under the lock.
template <typename Handle>
[[nodiscard]] std::shared_ptr<Handle> shared_handle(Handle handle) {
  return std::shared_ptr<Handle>(new Handle(std::move(handle)), [](const Handle* open) {
    const auto lock = lock_hdf5();
    delete open;
  });
}

[[nodiscard]] HighFive::File open_hdf5(const std::filesystem::path& file,
                                       HighFive::File::AccessMode mode = HighFive::File::ReadOnly);

/// A string or number attribute as text; empty if it is absent.
template <typename Node>
[[nodiscard]] std::string attribute_text(const Node& node, const std::string& name) {
  if (!node.hasAttribute(name)) return {};
  const HighFive::Attribute attribute = node.getAttribute(name);
  if (attribute.getSpace().getElementCount() != 1) return {};
  if (attribute.getDataType().getClass() == HighFive::DataTypeClass::String) {
    std::string text = attribute.read<std::string>();
    return text.substr(0, text.find('\0'));
  }
  std::int64_t number = 0;
  return H5Aread(attribute.getId(), H5T_NATIVE_INT64, &number) < 0 ? "" : std::to_string(number);
}

}  // namespace hiclens
